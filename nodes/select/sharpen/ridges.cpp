#include "nodes/select/sharpen/ridges.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/select/sharpen/ridges.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

#ifndef KERF_SELECT_RIDGE_PATCH
#define KERF_SELECT_RIDGE_PATCH
namespace kerf::select::ridge {

// A patch is a tile and its apron. Its rows follow each other without a gap, so a step is a number.
constexpr Index apron = 8;
constexpr Index pitch = ridge_tile + 2 * apron;
constexpr Index slant = 3;  // As far as a flank, along a diagonal.
constexpr std::array flanks{ridge_flank, (ridge_flank * pitch), (slant * (pitch + 1)),
                            (slant * (pitch - 1))};

constexpr float on_object = 1e6;    // In the place of the odds.
constexpr float least_lead = 1;     // In nats, of a ridge's odds over those of its flanks.
constexpr float crest = 0.6F;       // Of the greatest height beside a pixel.
constexpr float least_rise = 1.3F;  // In doublings of the usual height.
constexpr float nats_per_rise = 2;
constexpr float most_for = 4;  // What colour can say, in nats.
constexpr float most_against = 3;
constexpr float toll = 5.5F;
constexpr float grain = 0.003F;  // Of the spread of the colours. No ground counts as plainer.

}  // namespace kerf::select::ridge
#endif

HWY_BEFORE_NAMESPACE();
namespace kerf::select::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

HWY_INLINE Floats load(const float* from) { return hn::LoadU(f32, from); }

// By 1, 2, 1 along both axes, which leaves the middle of a line of three pixels as it is.
void smooth_patch(const float* from, float* to) {
  constexpr Index pitch = ridge::pitch;
  const auto across = [](const float* at) HWY_ATTR {
    return hn::MulAdd(load(at), splat(2), hn::Add(load(at - 1), load(at + 1)));
  };
  for (Index p = 2 * pitch; p < (pitch - 2) * pitch; p += lanes()) {
    const Floats sides = hn::Add(across(from + p - pitch), across(from + p + pitch));
    hn::Store(hn::Mul(hn::MulAdd(across(from + p), splat(2), sides), splat(1.0F / 16)), f32,
              to + p);
  }
}

// The squared distance from the colour at p to the segment between its flanks.
HWY_INLINE Floats squared_height(const Channels<0>& colors, Index p, Index flank) {
  Floats own = splat(0);
  Floats along = splat(0);
  Floats length = splat(1e-12F);
  for (int c = 0; c < colors.count(); ++c) {
    const Floats start = colors.at(p - flank, c);
    const Floats to_own = hn::Sub(colors.at(p, c), start);
    const Floats to_end = hn::Sub(colors.at(p + flank, c), start);
    own = hn::MulAdd(to_own, to_own, own);
    along = hn::MulAdd(to_own, to_end, along);
    length = hn::MulAdd(to_end, to_end, length);
  }
  const Floats t = hn::Min(hn::Max(hn::Div(along, length), splat(0)), splat(1));
  return hn::MulAdd(t, hn::MulSub(t, length, hn::Add(along, along)), own);
}

// Heights are in doublings, and those that the flanks rule out are 0 before that. Returns the mean
// of all heights on the background.
float measure_heights(const Features& smoothed, const float* odds, float plain, float* heights) {
  using namespace ridge;
  const Channels<0> colors(smoothed, {});
  const auto doublings = [plain](Floats squared) HWY_ATTR {
    return hn::Mul(log2_of(hn::Add(hn::Max(squared, splat(0)), splat(plain * plain))), splat(0.5F));
  };
  Floats sum = splat(0);
  Floats count = splat(1e-6F);
  for (Index p = (apron - 1) * pitch; p < (pitch - apron + 1) * pitch; p += lanes()) {
    const Floats own_odds = load(odds + p);
    Floats any = splat(0);
    Floats allowed = splat(0);
    for (const Index flank : flanks) {
      const Floats height = squared_height(colors, p, flank);
      const Floats lead =
          hn::Sub(own_odds, hn::Max(load(odds + p - flank), load(odds + p + flank)));
      any = hn::Max(any, height);
      allowed = hn::Max(allowed, hn::IfThenElseZero(hn::Gt(lead, splat(least_lead)), height));
    }
    const Lanes open = hn::Lt(own_odds, splat(on_object));
    const Lanes counted = hn::And(open, hn::AndNot(before(ridge_flank + 1, p % pitch),
                                                   before(pitch - ridge_flank - 1, p % pitch)));
    sum = hn::Add(sum, hn::IfThenElseZero(counted, doublings(any)));
    count = hn::Add(count, hn::IfThenElseZero(counted, splat(1)));
    hn::Store(doublings(hn::IfThenElseZero(open, allowed)), f32, heights + p);
  }
  return sum_of(sum) / sum_of(count);
}

// For one row of the tile.
void weigh_crests(const float* heights, const float* odds, float usual, std::uint8_t* evidence) {
  using namespace ridge;
  const Floats slack = log2_of(splat(crest));
  for (Index x = 0; x < ridge_tile; x += lanes()) {
    const float* at = heights + x;
    Floats top = load(at);
    for (const Index step : {Index{1}, pitch - 1, pitch, pitch + 1}) {
      top = hn::Max(top, hn::Max(load(at - step), load(at + step)));
    }
    const Floats rise = hn::Sub(load(at), splat(usual));
    const Floats color = hn::Min(hn::Max(load(odds + x), splat(-most_against)), splat(most_for));
    const Floats nats = hn::Add(polynomial(rise, -toll, nats_per_rise), color);
    const Lanes is_crest =
        hn::And(hn::Gt(load(at), hn::Add(top, slack)), hn::Gt(rise, splat(least_rise)));
    const Floats units = hn::IfThenElseZero(is_crest, hn::Mul(nats, splat(ridge_unit)));
    hn::StoreU(hn::DemoteTo(u8, hn::ConvertTo(i32, units)), u8, evidence + x);
  }
}

}  // namespace kerf::select::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::select {

HWY_EXPORT(smooth_patch);
HWY_EXPORT(measure_heights);
HWY_EXPORT(weigh_crests);

void find_ridges(const Level& level, const ColorOdds& odds, Pixel corner,
                 Planes<std::uint8_t>& evidence, Context& context) {
  using namespace ridge;
  const Pixel origin = corner - Pixel{apron, apron};
  const Features colors = level.patch(origin, pitch, context);
  Features smoothed(colors.grid(), colors.channels(), context);
  for (int c = 0; c < colors.channels(); ++c) {
    HWY_DYNAMIC_DISPATCH(smooth_patch)(colors.row(0, c), smoothed.row(0, c));
  }
  Planes<float> nats = odds.of(colors, context);
  const Pixel begin{std::max<Index>(-origin.x, 0), std::max<Index>(-origin.y, 0)};
  const Pixel end{std::min(pitch, level.grid().width() - origin.x),
                  std::min(pitch, level.grid().height() - origin.y)};
  for (Index y = begin.y; y < end.y; ++y) {
    const auto* set = reinterpret_cast<const std::uint8_t*>(level.mask.row(origin.y + y));
    float* __restrict to = nats.row(y);
    for (Index x = begin.x; x < end.x; ++x) to[x] += 2 * on_object * set[origin.x + x];
  }
  Planes<float> heights(colors.grid(), context);
  const float usual = HWY_DYNAMIC_DISPATCH(measure_heights)(smoothed, nats.row(0),
                                                            grain * odds.spread(), heights.row(0));
  std::array<std::uint8_t, ridge_tile> line;
  for (Index y = apron; y < std::min(end.y, apron + ridge_tile); ++y) {
    HWY_DYNAMIC_DISPATCH(weigh_crests)
    (heights.row(y) + apron, nats.row(y) + apron, usual, line.data());
    std::copy_n(line.data(), std::min(ridge_tile, end.x - apron),
                evidence.row(origin.y + y) + corner.x);
  }
}

}  // namespace kerf::select
#endif
