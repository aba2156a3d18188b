#include "nodes/clustering/mean_shift/packed.h"

#include <cmath>

#include "nodes/features/extremes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/clustering/mean_shift/packed.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::clustering::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// Skips NaN.
void widen_span(const float* values, Index size, float& low, float& high) {
  Floats lows = splat(low);
  Floats highs = splat(high);
  for (Index x = 0; x < size; x += lanes()) {
    const Floats value = hn::Load(f32, values + x);
    lows = hn::IfThenElse(hn::And(hn::Lt(value, lows), before(size, x)), value, lows);
    highs = hn::IfThenElse(hn::And(hn::Gt(value, highs), before(size, x)), value, highs);
  }
  low = hn::GetLane(hn::MinOfLanes(f32, lows));
  high = hn::GetLane(hn::MaxOfLanes(f32, highs));
}

HWY_INLINE Ints packed_at(const float* values, float origin, float scale) {
  const Floats value = hn::Load(f32, values);
  const Floats scaled = hn::Mul(hn::Sub(value, splat(origin)), splat(scale));
  return hn::NearestInt(hn::IfThenElse(hn::IsNaN(value), splat(-32768), scaled));
}

void pack_rows(const float* upper, const float* lower, Index size, float origin, float scale,
               std::int32_t* to) {
  for (Index x = 0; x < size; x += lanes()) {
    const Ints low_half = hn::And(packed_at(upper + x, origin, scale), hn::Set(i32, 0xFFFF));
    hn::Store(hn::Or(low_half, hn::ShiftLeft<16>(packed_at(lower + x, origin, scale))), i32,
              to + x);
  }
}

}  // namespace kerf::clustering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::clustering {

HWY_EXPORT(widen_span);
HWY_EXPORT(pack_rows);

namespace {

constexpr double packed_span = 58000;  // Leaves a whole range free above -32768.
constexpr double widest_range = 32767.0 / PackedSamples::band;

}  // namespace

std::optional<PackedSamples> pack_samples(const Features& samples, double range, Context& context) {
  const Grid& grid = samples.grid();
  const int channels = samples.channels();
  if (channels != 1 && channels != 3) return {};
  std::vector<float> origin;
  double reach = widest_range;
  for (int c = 0; c < channels; ++c) {
    const auto [low, high] = sum_strips(grid, context, [&](Strip strip) {
      float lowest = HUGE_VALF;
      float highest = -HUGE_VALF;
      HWY_DYNAMIC_DISPATCH(widen_span)(strip.of(samples, c), strip.size, lowest, highest);
      return features::Extremes{lowest, highest};
    });
    if (low > high) return {};
    origin.push_back((low + high) / 2);
    if (low < high) reach = std::min(reach, packed_span * range / (high - low));
  }
  const double limit = std::floor(reach * reach / 65536) - 1;
  if (limit < 32) return {};
  // Each square loses half a unit on average, and the comparison makes up for one of those halves.
  // A difference of exactly the range stays inside in spite of rounding.
  reach = std::sqrt(65536 * (limit + (channels - 1) / 2.0)) - 2;
  PackedSamples packed{{grid, channels, context},
                       origin,
                       static_cast<float>(reach / range),
                       static_cast<std::int16_t>(limit)};
  for_strips(grid, context, [&](Strip strip) {
    const Index down = strip.row + 1 < grid.rows() ? samples.pitch() : 0;
    for (int c = 0; c < channels; ++c) {
      const float* upper = strip.of(samples, c);
      HWY_DYNAMIC_DISPATCH(pack_rows)
      (upper, upper + down, strip.size, origin[c], packed.scale, strip.of(packed.pairs, c));
    }
  });
  return packed;
}

}  // namespace kerf::clustering
#endif
