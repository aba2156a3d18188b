#include "nodes/regions/distance.h"

#include <cmath>

#include "nodes/features/spacing.h"
#include "nodes/regions/columns.h"
#include "nodes/regions/runs.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/regions/distance.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::regions::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

void square_along_row(const Runs& runs, Index row, float side, Planes<float>& squares) {
  float* to = squares.row(row);
  std::fill_n(to, squares.pitch(), 0.0F);
  Index begin = 0;
  for (Index run = runs.first(row); run < runs.first(row + 1); begin = runs.end(run++)) {
    if (runs.value(run) == Runs::none) continue;
    const Index end = runs.end(run);
    const Floats left = splat(begin > 0 ? begin - 1.0F : -HUGE_VALF);
    const Floats right = splat(end < runs.grid().width() ? static_cast<float>(end) : HUGE_VALF);
    for (Index x = begin / lanes() * lanes(); x < end; x += lanes()) {
      const Floats at = hn::ConvertTo(f32, positions_from(x));
      const Floats steps = hn::Max(hn::Min(hn::Sub(at, left), hn::Sub(right, at)), hn::Zero(f32));
      const Floats length = hn::IfThenElseZero(before(end, x), hn::Mul(steps, splat(side)));
      hn::Store(hn::MulAdd(length, length, hn::Load(f32, to + x)), f32, to + x);
    }
  }
}

// `rises` holds the squared length of each number of steps up to the margin of `copy`. Returns
// false, leaving the work unfinished, if that is not far enough.
bool search_outward(const Columns& columns, const float* copy, std::span<const float> rises) {
  const Index margin = std::ssize(rises) - 1;
  for (Index i = 0; i < columns.length; ++i) {
    for (Index lane = 0; lane < Columns::width; lane += lanes()) {
      const float* middle = copy + (margin + i) * Columns::width + lane;
      const auto at = [&](Index k) HWY_ATTR {
        return hn::Add(splat(rises[k]), hn::Min(hn::Load(f32, middle - k * Columns::width),
                                                hn::Load(f32, middle + k * Columns::width)));
      };
      Floats least = hn::Load(f32, middle);
      Index k = 1;
      for (; k < columns.length && !hn::AllFalse(f32, hn::Lt(splat(rises[k]), least)); k += 4) {
        if (k + 4 > margin) return false;
        least = hn::Min(least, hn::Min(hn::Min(at(k), at(k + 1)), hn::Min(at(k + 2), at(k + 3))));
      }
      if (k > 1) hn::Store(least, f32, columns.at(i) + lane);
    }
  }
  return true;
}

void take_roots(float* squares, Index width, float largest, float unit) {
  for (Index x = 0; x < width; x += lanes()) {
    const Floats root = hn::Sqrt(hn::Min(hn::Load(f32, squares + x), splat(largest)));
    hn::Store(hn::Mul(root, splat(unit)), f32, squares + x);
  }
}

}  // namespace kerf::regions::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::regions {

HWY_EXPORT(square_along_row);
HWY_EXPORT(search_outward);
HWY_EXPORT(take_roots);

namespace {

// About where the search and the envelope cost the same.
constexpr Index longest_search = 256;

// Works in `squares`, where the columns lie close together, and then copies them back.
void lower_envelope(const Columns& columns, float* squares, double side) {
  struct Parabola {
    double apex;
    double height;  // In squared steps.
    double from;    // Where it becomes the lowest.
  };
  std::vector<Parabola> lowest;
  for (Index lane = 0; lane < Columns::width; ++lane) {
    const auto at = [=](Index i) -> float& { return squares[i * Columns::width + lane]; };
    lowest.clear();
    for (Index i = 0; i < columns.length; ++i) {
      // Of a stretch of clear pixels, only the ends can be nearest to another.
      if (std::isinf(at(i)) || at(i - 1) + at(i) + at(i + 1) == 0) continue;
      Parabola next{static_cast<double>(i), at(i) / (side * side), -HUGE_VAL};
      for (; !lowest.empty(); lowest.pop_back()) {
        const Parabola& last = lowest.back();
        next.from =
            ((next.height - last.height) / (next.apex - last.apex) + next.apex + last.apex) / 2;
        if (next.from > last.from) break;
      }
      lowest.push_back(next);
    }
    for (Index i = columns.length - 1; i >= 0 && !lowest.empty(); --i) {
      if (at(i) == 0) continue;
      while (lowest.back().from > i) lowest.pop_back();
      const double steps = i - lowest.back().apex;
      at(i) = static_cast<float>((steps * steps + lowest.back().height) * side * side);
    }
  }
  for (Index i = 0; i < columns.length; ++i) {
    std::memcpy(columns.at(i), squares + i * Columns::width, KERF_ALIGNMENT);
  }
}

void square_along(int axis, double side, Planes<float>& squares, Context& context) {
  const Index length = squares.grid().extent()[axis];
  if (length < 2) return;
  const Index margin = std::min(longest_search, length + 4);
  std::vector<float> rises(margin + 1);
  for (Index k = 0; k <= margin; ++k) rises[k] = static_cast<float>(k * side * k * side);
  for_columns(squares, axis, margin, context, [&](const Columns& columns, float* copy) {
    if (HWY_DYNAMIC_DISPATCH(search_outward)(columns, copy, rises)) return;
    lower_envelope(columns, copy + margin * Columns::width, side);
  });
}

}  // namespace

Planes<float> distance_to_clear(const Mask& mask, double unit, Context& context) {
  const Grid& grid = mask.grid();
  const std::array<double, 3> sides = features::relative_spacing(grid);
  const Runs runs(mask, {}, context);
  Planes<float> squares(grid, context);
  context.for_rows(grid, [&](Index row) {
    HWY_DYNAMIC_DISPATCH(square_along_row)(runs, row, sides[0], squares);
  });
  square_along(1, sides[1], squares, context);
  square_along(2, sides[2], squares, context);

  double diagonal = 0;
  for (int a = 0; a < grid.rank(); ++a) diagonal += std::pow(grid.extent()[a] * sides[a], 2);
  context.for_rows(grid, [&](Index row) {
    HWY_DYNAMIC_DISPATCH(take_roots)(squares.row(row), grid.width(), diagonal, unit);
  });
  return squares;
}

}  // namespace kerf::regions
#endif
