#include "nodes/energy/contrast.h"

#include <cmath>
#include <numbers>

#include "nodes/energy/edges.h"
#include "nodes/energy/lattice.h"
#include "nodes/features/blur.h"
#include "nodes/features/finite.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/energy/contrast.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::energy::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// `values` in the lanes that have an edge, and 0 in the others.
HWY_INLINE Floats on_edges(Edges edges, Index x, Floats values) {
  if (x >= edges.begin && x + lanes() <= edges.end) return values;
  return hn::IfThenElseZero(hn::AndNot(before(edges.begin, x), before(edges.end, x)), values);
}

// `step` is the distance in memory to the neighbour.
template <int Count>
HWY_INLINE Floats contrast(Channels<Count> colors, Index x, Index step) {
  Floats sum = hn::Zero(f32);
  for (int c = 0; c < colors.count(); ++c) {
    const Floats difference = hn::Sub(colors.at(x, c), colors.at(x + step, c));
    sum = hn::MulAdd(difference, difference, sum);
  }
  return sum;
}

template <int Count>
float sum_contrast_in(Channels<Count> colors, Edges edges, Index step) {
  Floats sum = hn::Zero(f32);
  for (Index x = 0; x < edges.end; x += lanes()) {
    sum = hn::Add(sum, on_edges(edges, x, contrast(colors, x, step)));
  }
  return sum_of(sum);
}

float sum_contrast(const Features& colors, Strip strip, Edges edges, Index step) {
  return colors.channels() == 3 ? sum_contrast_in<3>({colors, strip}, edges, step)
                                : sum_contrast_in<0>({colors, strip}, edges, step);
}

template <int Count>
void weigh_in(Channels<Count> colors, Edges edges, Index step, float rate, float gain, float k1,
              float* HWY_RESTRICT weights) {
  for (Index x = 0; x < edges.end; x += lanes()) {
    const Floats likeness = exp2_of(hn::Mul(contrast(colors, x, step), splat(-rate)));
    hn::Store(on_edges(edges, x, polynomial(likeness, k1, gain)), f32, weights + x);
  }
}

// k1 + gain * 2^(-rate * contrast)
void weigh(const Features& colors, Strip strip, Edges edges, Index step, float rate, float gain,
           float k1, float* weights) {
  if (colors.channels() == 3) {
    weigh_in<3>({colors, strip}, edges, step, rate, gain, k1, weights);
  } else {
    weigh_in<0>({colors, strip}, edges, step, rate, gain, k1, weights);
  }
  for (Index x = edges.end; x < strip.size; ++x) weights[x] = 0;
}

// Stores the squared differences, and adds `share` of their roots to `slopes`.
void store_contrast(const Features& colors, Strip strip, Edges edges, Index step, float share,
                    float* squares, float* slopes) {
  for (Index x = 0; x < edges.end; x += lanes()) {
    const Floats square = on_edges(edges, x, contrast<0>({colors, strip}, x, step));
    hn::Store(square, f32, squares + x);
    hn::Store(hn::MulAdd(hn::Sqrt(square), splat(share), hn::Load(f32, slopes + x)), f32,
              slopes + x);
  }
  for (Index x = edges.end; x < strip.size; ++x) squares[x] = 0;
}

// These two work in place. This one returns the sum.
float relate_contrast(const float* usual, float least, Index size, float* squares) {
  Floats sum = hn::Zero(f32);
  for (Index x = 0; x < size; x += lanes()) {
    const Floats unit = hn::Add(hn::Load(f32, usual + x), splat(least));
    const Floats ratio = hn::Div(hn::Load(f32, squares + x), hn::Mul(unit, unit));
    hn::Store(ratio, f32, squares + x);
    sum = hn::Add(sum, hn::IfThenElseZero(before(size, x), ratio));
  }
  return sum_of(sum);
}

void weigh_squares(Edges edges, float rate, float gain, float k1, float* squares) {
  for (Index x = 0; x < edges.end; x += lanes()) {
    const Floats likeness = exp2_of(hn::Mul(hn::Load(f32, squares + x), splat(-rate)));
    hn::Store(on_edges(edges, x, polynomial(likeness, k1, gain)), f32, squares + x);
  }
}

}  // namespace kerf::energy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::energy {

HWY_EXPORT(sum_contrast);
HWY_EXPORT(weigh);
HWY_EXPORT(store_contrast);
HWY_EXPORT(relate_contrast);
HWY_EXPORT(weigh_squares);

namespace {

std::vector<float> over_distances(double gamma, const Grid& grid, std::span<const Offset> offsets) {
  std::vector<float> gains;
  gains.reserve(offsets.size());
  for (const Offset offset : offsets)
    gains.push_back(static_cast<float>(gamma / distance(grid, offset)));
  return gains;
}

double beta(const Features& colors, std::span<const Offset> offsets, Context& context) {
  const auto sums = sum_strips(colors.grid(), 2, context, [&](Strip strip, double* sum) {
    features::require_finite(colors, strip);
    for (const Offset offset : offsets) {
      const Edges edges(colors.grid(), strip, offset);
      sum[0] += static_cast<double>(edges.size());
      sum[1] += HWY_DYNAMIC_DISPATCH(sum_contrast)(colors, strip, edges,
                                                   edges.step(colors.pitch(), offset));
    }
  });
  return sums[1] > 0 ? sums[0] / (2 * sums[1]) : 0;
}

}  // namespace

Pairwise contrast_potts(const Features& features, const ContrastOptions& options,
                        Context& context) {
  const Grid& grid = features.grid();
  const std::vector<Offset> offsets = neighbours(grid.rank(), options.diagonals);
  const std::vector<float> gains = over_distances(options.gamma, grid, offsets);
  const auto rate = static_cast<float>(std::min<double>(
      beta(features, offsets, context) * std::numbers::log2e, std::numeric_limits<float>::max()));

  Pairwise pairwise(grid, offsets, context);
  for_strips(grid, context, [&](Strip strip) {
    for (int k = 0; k < pairwise.channels(); ++k) {
      const Edges edges(grid, strip, offsets[k]);
      HWY_DYNAMIC_DISPATCH(weigh)
      (features, strip, edges, edges.step(features.pitch(), offsets[k]), rate, gains[k],
       static_cast<float>(options.k1), strip.of(pairwise, k));
    }
  });
  return pairwise;
}

Pairwise relative_potts(const Features& features, const RelativeContrastOptions& options,
                        Context& context) {
  const Grid& grid = features.grid();
  const std::vector<Offset> offsets = neighbours(grid.rank(), options.plain.diagonals);
  const double plain_beta = beta(features, offsets, context);
  Pairwise pairwise(grid, offsets, context);
  Planes<float> slopes(grid, context);
  const auto for_edges = [&](Strip strip, const auto& visit) {
    for (int k = 0; k < pairwise.channels(); ++k) {
      visit(k, Edges(grid, strip, offsets[k]), strip.of(pairwise, k));
    }
  };
  for_strips(grid, context, [&](Strip strip) {
    std::fill_n(strip.of(slopes), strip.size, 0.0F);
    for_edges(strip, [&](int k, Edges edges, float* squares) {
      HWY_DYNAMIC_DISPATCH(store_contrast)
      (features, strip, edges, edges.step(features.pitch(), offsets[k]), 1.0F / pairwise.channels(),
       squares, strip.of(slopes));
    });
  });

  const Features usual = features::gaussian_blur(slopes, options.sigma, context);
  const auto least =
      static_cast<float>(plain_beta > 0 ? std::max(0.2 / std::sqrt(2 * plain_beta), 1e-9) : 1);
  const auto sums = sum_strips(grid, 2, context, [&](Strip strip, double* sum) {
    for_edges(strip, [&](int /*k*/, Edges edges, float* squares) {
      sum[0] += static_cast<double>(edges.size());
      sum[1] += HWY_DYNAMIC_DISPATCH(relate_contrast)(strip.of(usual), least, strip.size, squares);
    });
  });
  const auto rate = static_cast<float>(options.sharpness * std::numbers::log2e * sums[0] /
                                       std::max(2 * sums[1], 1e-9));
  const std::vector<float> gains = over_distances(options.plain.gamma, grid, offsets);
  for_strips(grid, context, [&](Strip strip) {
    for_edges(strip, [&](int k, Edges edges, float* squares) {
      HWY_DYNAMIC_DISPATCH(weigh_squares)
      (edges, rate, gains[k], static_cast<float>(options.plain.k1), squares);
    });
  });
  return pairwise;
}

}  // namespace kerf::energy
#endif
