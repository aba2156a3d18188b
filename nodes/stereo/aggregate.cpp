#include "nodes/stereo/aggregate.h"

#include <bit>
#include <numbers>

#include "nodes/features/finite.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/stereo/aggregate.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::stereo::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// Products of weights would otherwise sink into the denormals.
HWY_INLINE Floats unless_tiny(Floats weights) {
  return hn::IfThenElseZero(hn::Gt(weights, splat(1e-6F)), weights);
}

// The weights of a row's steps to the pixels `step` floats on, and 0 from `end` on.
void weigh_steps(const Features& guide, Index y, Index step, Index end,
                 const AggregateOptions& options, float* to) {
  const Channels<0> colors(guide, {y, 0, end});
  const auto base = static_cast<float>(-std::numbers::log2e / options.spatial);
  const auto rate = static_cast<float>(-std::numbers::log2e / options.range);
  std::fill_n(to, guide.pitch(), 0.0F);
  for (Index x = 0; x < end; x += lanes()) {
    Floats most = hn::Zero(f32);
    for (int c = 0; c < colors.count(); ++c) {
      most = hn::Max(most, hn::AbsDiff(colors.at(x, c), colors.at(x + step, c)));
    }
    const Floats weights = unless_tiny(exp2_of(polynomial(most, base, rate)));
    hn::Store(hn::IfThenElseZero(before(end, x), weights), f32, to + x);
  }
}

// Sums each channel of a row, and lastly a channel of ones. A running sum would take one pixel at a
// time, so each pass instead doubles the stretch that every pixel has summed on either side.
void sum_along_row(const Unary& costs, const Features& guide, Index y,
                   const AggregateOptions& options, Unary& sums, float* total, Context& context) {
  constexpr Index passes = std::bit_width(std::uint64_t{aggregate_reach});
  const Index width = costs.grid().width();
  const Index pitch = costs.pitch() + KERF_ALIGNMENT;
  const Buffer<float> memory((passes + 5) * pitch + KERF_ALIGNMENT, context);
  std::ranges::fill(memory, 0.0F);
  const auto line = [&](Index i) { return &memory[KERF_ALIGNMENT + i * pitch]; };
  // Line i has the weight between x and x + 2^i.
  weigh_steps(guide, y, 1, width - 1, options, line(0));
  for (Index i = 1; i < passes; ++i) {
    for (Index x = 0; x < width; x += lanes()) {
      const float* half = line(i - 1) + x;
      const Floats whole = hn::Mul(hn::Load(f32, half), hn::LoadU(f32, half + (1 << (i - 1))));
      hn::Store(unless_tiny(whole), f32, line(i) + x);
    }
  }
  float* own = line(passes);
  for (int label = 0; label <= costs.labels(); ++label) {
    const bool ones = label == costs.labels();
    ones ? std::fill_n(own, width, 1.0F) : std::copy_n(costs.row(y, label), width, own);
    const float* left = own;
    const float* right = own;
    for (Index i = 0; i < passes; ++i) {
      const Index step = 1 << i;
      const float* weights = line(i);
      float* next_left = line(passes + 1 + i % 2);
      float* next_right = line(passes + 3 + i % 2);
      for (Index x = 0; x < width; x += lanes()) {
        hn::Store(hn::MulAdd(hn::LoadU(f32, weights + x - step), hn::LoadU(f32, left + x - step),
                             hn::Load(f32, left + x)),
                  f32, next_left + x);
        hn::Store(hn::MulAdd(hn::Load(f32, weights + x), hn::LoadU(f32, right + x + step),
                             hn::Load(f32, right + x)),
                  f32, next_right + x);
      }
      left = next_left;
      right = next_right;
    }
    float* to = ones ? total : sums.row(y, label);
    for (Index x = 0; x < width; x += lanes()) {
      const Floats both = hn::Add(hn::Load(f32, left + x), hn::Load(f32, right + x));
      hn::Store(hn::Sub(both, hn::Load(f32, own + x)), f32, to + x);
    }
  }
}

// Sums a plane along its columns in place, and divides it by `totals` unless that is null.
void sum_along_columns(float* plane, const Planes<float>& weights, const Planes<float>* totals) {
  const Index width = weights.grid().width();
  const Index height = weights.grid().height();
  const Index pitch = weights.pitch();
  const auto large = [](Floats sums) HWY_ATTR {
    return hn::IfThenElseZero(hn::Gt(hn::Abs(sums), splat(1e-25F)), sums);
  };
  for (Index y = 1; y < height; ++y) {
    for (Index x = 0; x < width; x += lanes()) {
      float* here = plane + y * pitch + x;
      const Floats weight = hn::Load(f32, weights.row(y - 1) + x);
      hn::Store(large(hn::MulAdd(weight, hn::Load(f32, here - pitch), hn::Load(f32, here))), f32,
                here);
    }
  }
  // The whole sum at the pixel below includes what came down to it from here.
  for (Index y = height - 1; y >= 0; --y) {
    for (Index x = 0; x < width; x += lanes()) {
      float* below = plane + y * pitch + x;
      const Floats whole = hn::Load(f32, below);
      if (totals != nullptr) {
        hn::Store(hn::Div(whole, hn::Load(f32, totals->row(y) + x)), f32, below);
      }
      if (y == 0) continue;
      const Floats weight = hn::Load(f32, weights.row(y - 1) + x);
      const Floats above = hn::Load(f32, below - pitch);
      hn::Store(large(hn::MulAdd(weight, hn::NegMulAdd(weight, above, whole), above)), f32,
                below - pitch);
    }
  }
}

}  // namespace kerf::stereo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::stereo {

HWY_EXPORT(weigh_steps);
HWY_EXPORT(sum_along_row);
HWY_EXPORT(sum_along_columns);

Unary aggregate(const Unary& costs, const Features& guide, const AggregateOptions& options,
                Context& context) {
  const Grid& grid = costs.grid();
  require_same_shape(guide.grid(), "guide", grid, "unary");
  if (grid.rank() != 2) {
    throw Error("'unary' is ", grid.size_text(), ", but only a flat picture can be aggregated.");
  }
  features::require_finite(guide, nullptr, context);
  Unary sums(grid, costs.labels(), context);
  Planes<float> totals(grid, context);
  Planes<float> down(grid, context);
  context.for_rows(grid, [&](Index y) {
    for (Index x = 0; x < grid.width(); x += Strip::max_size) {
      features::require_finite(costs, {y, x, std::min(Strip::max_size, grid.width() - x)});
    }
    HWY_DYNAMIC_DISPATCH(sum_along_row)(costs, guide, y, options, sums, totals.row(y), context);
    const Index end = y + 1 < grid.height() ? grid.width() : 0;
    HWY_DYNAMIC_DISPATCH(weigh_steps)(guide, y, guide.pitch(), end, options, down.row(y));
  });
  HWY_DYNAMIC_DISPATCH(sum_along_columns)(totals.row(0), down, nullptr);
  context.parallel_for(costs.labels(), 1, [&](Index label, Index /*end*/) {
    HWY_DYNAMIC_DISPATCH(sum_along_columns)(sums.row(0, static_cast<int>(label)), down, &totals);
  });
  return sums;
}

}  // namespace kerf::stereo
#endif
