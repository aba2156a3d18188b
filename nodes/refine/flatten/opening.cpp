#include "nodes/refine/flatten/opening.h"

#include <cmath>

#include "nodes/features/spacing.h"
#include "nodes/regions/columns.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/refine/flatten/opening.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::refine::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;
using regions::Columns;

// Each of the first `size` values becomes the least of `window` of them that are `step` apart, and
// the line must be that much longer.
void slide_minimum(float* line, Index size, Index window, Index step) {
  for (Index covered = 1; covered < window;) {
    const Index ahead = std::min(covered, window - covered);
    covered += ahead;
    for (Index i = 0, end = size + (window - covered) * step; i < end; i += lanes()) {
      hn::Store(hn::Min(hn::Load(f32, line + i), hn::LoadU(f32, line + i + ahead * step)), f32,
                line + i);
    }
  }
}

// `line` has room for the row, a margin of `radius` on each side, and two vectors.
void erode_row(const float* from, const bool* inside, Index width, float sign, Index radius,
               float* line, float* to) {
  std::fill_n(line, radius, HUGE_VALF);
  for (Index x = 0; x < width; x += lanes()) {
    Floats value = hn::Mul(hn::Load(f32, from + x), splat(sign));
    if (inside != nullptr) {
      const Ints set =
          hn::PromoteTo(i32, hn::LoadU(u8, reinterpret_cast<const std::uint8_t*>(inside) + x));
      value =
          hn::IfThenElse(hn::RebindMask(f32, hn::Eq(set, hn::Zero(i32))), splat(HUGE_VALF), value);
    }
    hn::StoreU(value, f32, line + radius + x);
  }
  std::fill_n(line + radius + width, radius + 2 * Columns::width, HUGE_VALF);
  slide_minimum(line, width, 2 * radius + 1, 1);
  std::copy_n(line, width, to);
}

void erode_columns(const Columns& columns, float* copy, Index radius) {
  slide_minimum(copy, columns.length * Columns::width, 2 * radius + 1, Columns::width);
  for (Index i = 0; i < columns.length; ++i) {
    std::memcpy(columns.at(i), copy + i * Columns::width, KERF_ALIGNMENT);
  }
}

}  // namespace kerf::refine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::refine {

HWY_EXPORT(erode_row);
HWY_EXPORT(erode_columns);

namespace {

// `to` may be `from`.
void erode(const Planes<float>& from, float sign, double radius, const Mask* mask,
           Planes<float>& to, Context& context) {
  const Grid& grid = from.grid();
  const auto radius_along = [&, sides = features::relative_spacing(grid)](int axis) {
    return static_cast<Index>(
        std::min<double>(std::ceil(radius / sides[axis]), grid.extent()[axis] - 1));
  };
  const Index across = radius_along(0);
  context.parallel_for(grid.rows(), Context::row_grain(grid), [&](Index begin, Index end) {
    const Buffer<float> line(grid.width() + 2 * (across + regions::Columns::width), context);
    for (Index row = begin; row < end; ++row) {
      HWY_DYNAMIC_DISPATCH(erode_row)
      (from.row(row), mask ? mask->row(row) : nullptr, grid.width(), sign, across, line.data(),
       to.row(row));
    }
  });
  for (const int axis : {1, 2}) {
    const Index along = radius_along(axis);
    if (along == 0) continue;
    regions::for_columns(to, axis, along, context,
                         [&](const regions::Columns& columns, float* copy) {
                           HWY_DYNAMIC_DISPATCH(erode_columns)(columns, copy, along);
                         });
  }
}

}  // namespace

Planes<float> minus_opening(const Planes<float>& plane, float sign, double radius, const Mask* mask,
                            Context& context) {
  Planes<float> result(plane.grid(), context);
  if (plane.grid().size() == 0) return result;
  erode(plane, sign, radius, mask, result, context);
  erode(result, -1, radius, mask, result, context);
  return result;
}

void add_signed(const Planes<float>& plane, float sign, const Mask* mask, Planes<float>& sum,
                Context& context) {
  context.for_rows(plane.grid(), [&, sign, width = plane.grid().width()](Index row) {
    const float* from = plane.row(row);
    float* to = sum.row(row);
    for (Index x = 0; x < width; ++x) to[x] += sign * from[x];
    if (mask == nullptr) return;
    const auto* inside = reinterpret_cast<const std::uint8_t*>(mask->row(row));
    for (Index x = 0; x < width; ++x) to[x] = inside[x] != 0 ? to[x] : 0;
  });
}

}  // namespace kerf::refine
#endif
