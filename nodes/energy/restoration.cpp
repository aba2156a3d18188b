#include "nodes/energy/restoration.h"

#include <cmath>

#include "nodes/energy/edges.h"
#include "nodes/energy/faintness.h"
#include "nodes/energy/lattice.h"
#include "nodes/features/blur.h"
#include "nodes/features/finite.h"

namespace kerf::energy {
namespace {

constexpr int most_steps = 2;
constexpr float first_step = 0.7F;  // This and `edge_contrast` are in units of the noise.
constexpr float edge_contrast = 0.4F;
constexpr double patch_sigma = 0.8;
constexpr double smoothness = 1.5;
constexpr float usual_noise = 18;  // Where there is less, a smaller part of it is worth removing.
constexpr float chroma_factor = 4;
constexpr float unknown_noise = 32;  // An unknown pixel is treated as at least this noisy.

// Between RGB and the opponent space. Other numbers of channels stay as they are.
Features rotated(const Features& colors, bool back, Context& context) {
  if (colors.channels() != 3) return colors;
  constexpr std::array<std::array<float, 3>, 3> axes{{{0.57735027F, 0.57735027F, 0.57735027F},
                                                      {0.70710678F, 0, -0.70710678F},
                                                      {0.40824829F, -0.81649658F, 0.40824829F}}};
  Features turned(colors.grid(), 3, context);
  for_strips(colors.grid(), context, [&](Strip strip) {
    const std::array lines{strip.of(colors, 0), strip.of(colors, 1), strip.of(colors, 2)};
    for (int c = 0; c < 3; ++c) {
      const std::array column{axes[0][c], axes[1][c], axes[2][c]};
      features::weighted_sum(lines, (back ? column : axes[c]).data(), strip.size,
                             strip.of(turned, c));
    }
  });
  return turned;
}

// w_pq, with `scales` as the unit of the differences.
Features edge_weights(const Features& estimate, const Features& scales,
                      std::span<const Offset> offsets, double strength, float contrast,
                      Context& context) {
  const Grid& grid = estimate.grid();
  Features squares(grid, static_cast<int>(offsets.size()), context);
  for_strips(grid, context, [&](Strip strip) {
    for (int k = 0; k < squares.channels(); ++k) {
      const Edges edges(grid, strip, offsets[k]);
      const Index step = edges.step(estimate.pitch(), offsets[k]);
      float* __restrict sum = strip.of(squares, k);
      std::fill_n(sum, strip.size, 0.0F);
      for (int c = 0; c < estimate.channels(); ++c) {
        const float* at = strip.of(estimate, c);
        for (Index x = edges.begin; x < edges.end; ++x) {
          sum[x] += (at[x] - at[x + step]) * (at[x] - at[x + step]);
        }
      }
    }
  });
  Features weights = features::gaussian_blur(squares, patch_sigma, context);
  const float spread = edge_contrast * edge_contrast * static_cast<float>(estimate.channels());
  const float usual = usual_noise * contrast;
  for (int k = 0; k < weights.channels(); ++k) {
    const auto gain =
        static_cast<float>(strength * smoothness / std::pow(distance(grid, offsets[k]), 2));
    for_strips(grid, context, [&](Strip strip) {
      const Edges edges(grid, strip, offsets[k]);
      const Index step = edges.step(estimate.pitch(), offsets[k]);
      const float* scale = strip.of(scales);
      float* __restrict weight = strip.of(weights, k);
      for (Index x = edges.begin; x < edges.end; ++x) {
        const float unit = std::max(scale[x], scale[x + step]);
        const float edge = spread * unit * unit + 1e-12F * contrast * contrast;
        weight[x] = gain * std::sqrt(std::sqrt(unit / usual)) * edge / (edge + weight[x]);
      }
    });
  }
  return weights;
}

// With the steps s and the labels k, counted from the middle one, an edge's
//   (x_p + s_p k_p - x_q - s_q k_q)^2
// is  s_p s_q (k_p - k_q)^2  plus a term  2 s_p (x_p - x_q) k_p + s_p (s_p - s_q) k_p^2  at each
// end.
struct RoundTerms {
  void write(Strip strip, int c, Unary& unary, Pairwise& pairwise) const {
    const Grid& grid = guess.grid();
    const std::vector<Offset>& offsets = pairwise.offsets();
    const float factor = guess.channels() == 3 && c > 0 ? chroma_factor : 1;
    const float* at = strip.of(guess, c);
    const float* size = strip.of(steps);
    StripBuffer<float> slope;
    StripBuffer<float> bend;
    for (Index x = 0; x < strip.size; ++x) {
      slope[x] = damage.is_known(strip, x) ? at[x] - strip.of(seen, c)[x] : 0;
      bend[x] = damage.is_known(strip, x) ? size[x] : 0;
    }
    for (int k = 0; k < pairwise.channels(); ++k) {
      float* __restrict to = strip.of(pairwise, k);
      std::fill_n(to, strip.size, 0.0F);
      for (const int sign : {1, -1}) {
        const Offset offset{sign * offsets[k].x, sign * offsets[k].y, sign * offsets[k].z};
        const Edges edges(grid, strip, offset);
        const Index step = edges.step(guess.pitch(), offset);
        const float* weight = strip.of(weights, k) + (sign > 0 || edges.size() == 0 ? 0 : step);
        for (Index x = edges.begin; x < edges.end; ++x) {
          slope[x] += factor * weight[x] * (at[x] - at[x + step]);
          bend[x] += factor * weight[x] * (size[x] - size[x + step]);
        }
        for (Index x = edges.begin; sign > 0 && x < edges.end; ++x) {
          to[x] = factor * weight[x] * size[x] * size[x + step];
        }
      }
    }
    for (int label = 0; label < unary.labels(); ++label) {
      const auto k = static_cast<float>(label - most_steps);
      float* __restrict to = strip.of(unary, label);
      for (Index x = 0; x < strip.size; ++x) to[x] = size[x] * k * (2 * slope[x] + k * bend[x]);
    }
  }

  Damage damage;
  Features seen;  // This and `guess` are in the opponent space.
  Features guess;
  Features steps;
  Features weights;
};

}  // namespace

Corrections correction_terms(const Damage& damage, const Features& estimate, double strength,
                             int round, Context& context) {
  const Grid& grid = damage.observed.grid();
  damage.check(context);
  require_same_shape(estimate.grid(), "estimate", grid, "image");
  if (estimate.channels() != damage.observed.channels()) {
    throw Error("'estimate' has ", estimate.channels(), " channels, but 'image' has ",
                damage.observed.channels(), ".");
  }
  features::require_finite(estimate, nullptr, context);
  std::vector<Offset> offsets = neighbours(std::min(grid.rank(), 2), true);
  if (grid.rank() == 3) offsets.push_back({0, 0, 1});

  Corrections made{{}, {}, Features(grid, context)};
  Features& steps = made.steps;
  const auto noise = static_cast<float>(damage.noise);
  const auto contrast = static_cast<float>(relative_contrast(damage.observed, damage.known));
  const float unknown = std::max(noise, unknown_noise * contrast);
  for_strips(grid, context, [&](Strip strip) {
    for (Index x = 0; x < strip.size; ++x) {
      strip.of(steps)[x] = damage.is_known(strip, x) ? noise : unknown;
    }
  });
  const Features weights = edge_weights(estimate, steps, offsets, strength, contrast, context);
  const float shrink = std::ldexp(first_step, -round);
  for_strips(grid, context, [&](Strip strip) {
    for (Index x = 0; x < strip.size; ++x) strip.of(steps)[x] *= shrink;
  });

  const RoundTerms round_terms{damage, rotated(damage.observed, false, context),
                               rotated(estimate, false, context), steps, weights};
  for (int c = 0; c < estimate.channels(); ++c) {
    Unary& unary = made.unary.emplace_back(grid, 2 * most_steps + 1, context);
    Pairwise& pairwise = made.pairwise.emplace_back(grid, offsets, context);
    pairwise.costs = truncated_costs(unary.labels(), 2, HUGE_VAL);
    for_strips(grid, context, [&](Strip strip) { round_terms.write(strip, c, unary, pairwise); });
  }
  return made;
}

Features corrected(const Features& estimate, const Features& steps, std::span<const Labels> labels,
                   Context& context) {
  const Grid& grid = estimate.grid();
  require_same_shape(steps.grid(), "steps", grid, "estimate");
  if (std::ssize(labels) != estimate.channels()) {
    throw Error("'estimate' has ", estimate.channels(), " channels, but there are ", labels.size(),
                " sets of labels.");
  }
  Features moves(grid, estimate.channels(), context);
  for (int c = 0; c < estimate.channels(); ++c) {
    require_same_shape(labels[c].grid(), "labels", grid, "estimate");
    for_strips(grid, context, [&](Strip strip) {
      const std::int32_t* label = strip.of(labels[c]);
      for (Index x = 0; x < strip.size; ++x) {
        strip.of(moves, c)[x] = strip.of(steps)[x] * (static_cast<float>(label[x]) - most_steps);
      }
    });
  }
  Features sum = rotated(moves, true, context);
  for_strips(grid, context, [&](Strip strip) {
    for (int c = 0; c < sum.channels(); ++c) {
      for (Index x = 0; x < strip.size; ++x) strip.of(sum, c)[x] += strip.of(estimate, c)[x];
    }
  });
  return sum;
}

}  // namespace kerf::energy
