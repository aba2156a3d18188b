#include "nodes/select/backdrop/terms.h"

#include "nodes/features/blur.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/select/backdrop/terms.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::select::HWY_NAMESPACE {
using namespace features::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

// The channels of the clues.
enum Clue : std::uint8_t { distance, same, foreign, edge };

constexpr float nats = 16;  // What a colour that is surely foreign costs as background.

// From 0 at `low` to 1 at `high`.
HWY_INLINE Floats ramp(Floats x, float low, float high) {
  return hn::Min(hn::Max((x - splat(low)) * splat(1 / (high - low)), splat(0)), splat(1));
}

// `smooth` is the difference of colours and backdrop, with less noise.
void find_clues(const Features& colors, const Features& backdrop, const Features& smooth,
                const SharpEdges& edges, const Features& open, Index y, Planes<float>& clues) {
  const Floats mean = splat(1.0F / static_cast<float>(colors.channels()));
  const auto noise = static_cast<float>(edges.noise);
  const Index above = std::max<Index>(y - 2, 0);
  const Index below = std::min(y + 2, colors.grid().height() - 1);
  for (Index x = 0; x < colors.grid().width(); x += lanes()) {
    const auto at = [x](const Planes<float>& planes, Index row, int c)
                        HWY_ATTR { return hn::Load(f32, planes.row(row, c) + x); };
    Floats power = splat(1);
    Floats overlap = splat(0);
    Floats light = splat(0);
    Floats gain = splat(0);
    Floats apart = splat(0);
    Floats smoothly_apart = splat(0);
    Floats rise = splat(0);
    for (int c = 0; c < colors.channels(); ++c) {
      const Floats behind = at(backdrop, y, c);
      const Floats change = at(colors, y, c) - behind;
      const Floats across = at(backdrop, below, c) - at(backdrop, above, c);
      power = hn::MulAdd(behind, behind, power);
      overlap = hn::MulAdd(behind, change, overlap);
      light = hn::MulAdd(behind, mean, light);
      gain = hn::MulAdd(change, mean, gain);
      apart = hn::MulAdd(change, change, apart);
      smoothly_apart = hn::MulAdd(at(smooth, y, c), at(smooth, y, c), smoothly_apart);
      rise = hn::MulAdd(across, across, rise);
    }
    // All in levels of one channel, but for `shade`, which is the share of the light that is gone.
    const Floats shade = hn::Neg(overlap) / power;
    const Floats darker = shade * hn::Sqrt(power * mean);
    // Light that a coloured backdrop throws back, and a camera's curve, make its shadows more
    // saturated: they lose anything from the same share to the same amount in each channel.
    const Floats between = hn::MulAdd(overlap, mean, light * gain);
    const Floats saturated =
        hn::Max(gain * gain, between * between / hn::MulAdd(power, mean, light * light * splat(3)));
    const Floats explained =
        hn::Max(darker * darker, hn::IfThenElseZero(darker > splat(0), saturated));
    const Floats tint = hn::Sqrt(hn::Max(apart * mean - explained, splat(0)));
    const Floats away = hn::Sqrt(apart * mean);
    const Floats contrast = at(edges.contrast, y, 0);
    const Floats on_horizon = hn::Sqrt(rise * mean) * splat(0.6F);
    const Floats slack = splat(2 + noise) + contrast * splat(0.15F) + on_horizon;
    const Floats near = splat(1.2F + 0.5F * noise) + contrast * splat(0.1F) + on_horizon;
    const Floats off_color =
        ramp(tint / hn::MulAdd(hn::Max(darker, splat(0)), splat(0.12F), slack), 1, 3);
    const Floats bright = ramp(hn::Neg(darker) / slack, 1, 3);
    const Floats black = ramp(shade, 0.7F, 1) * ramp(darker / slack, 2, 4);
    hn::Store(away, f32, clues.row(y, distance) + x);
    hn::Store(ramp(hn::Sqrt(smoothly_apart * mean) / near, 1.6F, 0.8F), f32,
              clues.row(y, same) + x);
    // A shadow may be black, or have the object's colour, if it fades into the backdrop.
    const Floats fading = ramp(at(open, y, 0), 0, 0.1F);
    const Floats stain =
        fading * ramp(shade, 0.55F, 0.4F) * ramp(tint - darker * splat(0.6F), 2, 0);
    const Floats unlike = hn::Max(off_color * (splat(1) - stain), black * (splat(1) - fading));
    const Floats enclosed = (splat(1) - fading) * splat(0.03F);
    hn::Store(hn::Max(hn::Max(unlike, bright), enclosed), f32, clues.row(y, foreign) + x);
    hn::Store(at(edges.sharpness, y, 0), f32, clues.row(y, edge) + x);
  }
}

// `first` is the row's first pixel in `clues`, which has a margin.
void weigh_clues(const Planes<float>& clues, const float* first, Index y, BackdropTerms& terms) {
  for (Index x = 0; x < terms.unary.grid().width(); x += lanes()) {
    const auto at = [&](Clue clue, Index dx = 0, Index dy = 0) HWY_ATTR {
      return hn::LoadU(f32, first + clue * clues.plane_pitch() + dy * clues.pitch() + dx + x);
    };
    const auto most_around = [&](Clue clue, Index d) HWY_ATTR {
      return hn::Max(hn::Max(at(clue, -d, 0), at(clue, d, 0)),
                     hn::Max(at(clue, 0, -d), at(clue, 0, d)));
    };
    // A pixel on an outline is part object, part backdrop, and goes with the larger part.
    const Floats beside_backdrop = hn::Max(most_around(same, 3), most_around(same, 4));
    const Floats share =
        at(distance) / (hn::Max(most_around(distance, 1), most_around(distance, 2)) + splat(0.01F));
    const Floats fringe = beside_backdrop * ramp(share, 0.6F, 0.4F);
    const Floats outline = beside_backdrop * ramp(at(edge), 0.3F, 0.9F) * (splat(1) - at(same));
    const Floats object = hn::Max(at(foreign), outline * splat(2.5F)) + splat(0.012F);
    const Floats background = at(same) * (splat(1) - at(edge)) * splat(0.25F);
    hn::Store(object * (splat(1) - fringe) * splat(nats), f32, terms.unary.row(y, 0) + x);
    hn::Store(hn::MulAdd(fringe, splat(0.05F), background) * splat(nats), f32,
              terms.unary.row(y, 1) + x);

    for (int k = 0; k < terms.pairwise.channels(); ++k) {
      const Offset to = terms.pairwise.offsets()[k];
      const Floats step = (at(distance, to.x, to.y) - at(distance)) * splat(0.1F);
      const Floats smoothness = splat(1) - hn::Min(at(edge), at(edge, to.x, to.y));
      const Floats weight = (smoothness + splat(0.05F)) *
                            (splat(0.5F) + splat(0.5F) / hn::MulAdd(step, step, splat(1)));
      hn::Store(weight * splat(to.x != 0 && to.y != 0 ? 0.707F * nats : nats), f32,
                terms.pairwise.row(y, k) + x);
    }
  }
}

}  // namespace kerf::select::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::select {
namespace {

HWY_EXPORT(find_clues);
HWY_EXPORT(weigh_clues);

}  // namespace

BackdropTerms backdrop_terms(const Features& colors, const Features& backdrop,
                             const SharpEdges& edges, Context& context) {
  const Grid& grid = colors.grid();
  Planes<float> change(grid, colors.channels(), context);
  context.for_rows(grid, [&](Index y) {
    for (int c = 0; c < colors.channels(); ++c) {
      features::subtract(colors.row(y, c), backdrop.row(y, c), 1, grid.width(), change.row(y, c));
    }
  });
  const Features smooth = features::gaussian_blur(change, 0.9, context);
  const Features open = open_ground(colors, context);
  Planes<float> clues(grid, 4, context);
  context.for_rows(grid, [&](Index y) {
    HWY_DYNAMIC_DISPATCH(find_clues)(colors, backdrop, smooth, edges, open, y, clues);
  });

  constexpr Index margin = 4;
  const Planes<float> wide = with_margin(clues, margin, context);
  BackdropTerms terms{Unary(grid, 2, context),
                      Pairwise(grid, {{1, 0}, {0, 1}, {1, 1}, {-1, 1}}, context)};
  context.for_rows(grid, [&](Index y) {
    HWY_DYNAMIC_DISPATCH(weigh_clues)(wide, wide.row(y + margin) + margin, y, terms);
  });
  return terms;
}

}  // namespace kerf::select
#endif
