#include "nodes/features/finite.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/features/finite.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::features::HWY_NAMESPACE {

// As integers, the bits of floats without their signs are ordered by size, with NaN at the top.
bool all_within(const Planes<float>& samples, Strip strip, float limit) {
  const Index last = (strip.size - 1) / lanes() * lanes();
  Ints largest = hn::Zero(i32);
  for (int c = 0; c < samples.channels(); ++c) {
    const float* values = strip.of(samples, c);
    for (Index x = 0; x < last; x += lanes()) {
      largest = hn::Max(largest, hn::BitCast(i32, hn::Abs(hn::Load(f32, values + x))));
    }
    const Floats tail = hn::IfThenElseZero(before(strip.size, last), hn::Load(f32, values + last));
    largest = hn::Max(largest, hn::BitCast(i32, hn::Abs(tail)));
  }
  return hn::AllFalse(i32, hn::Gt(largest, hn::BitCast(i32, splat(limit))));
}

}  // namespace kerf::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::features {

constexpr float largest_sample = 1e15F;

HWY_EXPORT(all_within);

bool all_finite(const Planes<float>& samples, Strip strip) {
  return HWY_DYNAMIC_DISPATCH(all_within)(samples, strip, largest_sample);
}

void require_finite(const float* values, const Grid& grid, Strip part) {
  int faults = 0;
  for (Index i = 0; i < part.size; ++i) faults += std::abs(values[i]) <= largest_sample ? 0 : 1;
  for (Index i = 0; faults > 0 && i < part.size; ++i) {
    const float value = values[i];
    if (std::abs(value) <= largest_sample) continue;
    const char* fault = std::isnan(value) ? "NaN" : std::isinf(value) ? "infinite" : "beyond 1e15";
    throw Error(place(grid, part.row, part.x + i), " is ", fault,
                ". Replace such values with ordinary numbers first.");
  }
}

void require_finite(const Planes<float>& samples, Index row, Index x) {
  for (int c = 0; c < samples.channels(); ++c) {
    require_finite(samples.row(row, c) + x, samples.grid(), {row, x, 1});
  }
}

void require_finite(const Planes<float>& samples, const Mask* mask, Context& context) {
  if (mask != nullptr) require_same_shape(mask->grid(), "mask", samples.grid(), "image");
  for_strips(samples.grid(), context, [&](Strip strip) {
    require_finite(samples, strip, [&](Index i) { return mask == nullptr || strip.of(*mask)[i]; });
  });
}

void require_finite_or_clear(Planes<float>& samples, Strip strip, const Mask* mask) {
  if (all_finite(samples, strip)) return;
  for (int c = 0; mask != nullptr && c < samples.channels(); ++c) {
    const bool* set = strip.of(*mask);
    float* values = strip.of(samples, c);
    for (Index i = 0; i < strip.size; ++i) {
      if (!set[i] && !(std::abs(values[i]) <= largest_sample)) values[i] = 0;
    }
  }
  require_finite(samples, strip);
}

std::string place(const Grid& grid, Index row, Index x) {
  const std::string at = grid.pixel_text(x, row);
  if (grid.rank() == 1) return concat(at, grid.file() ? " of " : "", grid.name(""));
  return concat(at, " of ", grid.name("the image"));
}

}  // namespace kerf::features
#endif
