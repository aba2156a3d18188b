#include "nodes/select/sharpen/snap.h"

#include <cmath>

#include "nodes/features/finite.h"
#include "nodes/features/resample.h"
#include "nodes/select/numbering.h"
#include "nodes/select/sharpen/band_cut.h"
#include "nodes/select/shrink.h"

namespace kerf::select {
namespace {

constexpr double most_growth = 3.5;  // From one grid to the next, along an axis.

// A copy of the labels on `grid`, in which the marks hold.
Labels enlarged(const Labels& labels, const Grid& grid, const Seeds* fixed, Context& context) {
  const Labels spread = features::resample(labels, grid, context);
  Labels copy(grid, context);
  context.for_rows(grid, [&](Index row) {
    std::copy_n(spread.row(row), grid.width(), copy.row(row));
    if (fixed == nullptr) return;
    for_marked_runs(*fixed, row, [&](Index x, Index size, std::int32_t seed) {
      std::fill_n(copy.row(row) + x, size, seed - 1);
    });
  });
  return copy;
}

// One step of those that lead from `from` to `to` in equal ratios.
Grid next_grid(const Grid& from, const Grid& to) {
  const auto growth = [](double before, double after) { return after / before; };
  const std::array<double, 3> growths{growth(from.depth(), to.depth()),
                                      growth(from.height(), to.height()),
                                      growth(from.width(), to.width())};
  const double steps = std::ceil(std::log(std::ranges::max(growths)) / std::log(most_growth));
  if (steps <= 1) return to;
  Shape shape = from.shape();
  for (int axis = 0; axis < to.rank(); ++axis) {
    shape[axis] = std::llround(shape[axis] * std::pow(growths[3 - to.rank() + axis], 1 / steps));
  }
  return features::regridded(to, shape);
}

Offset reach_of(double radius, const Grid& from, const Grid& to) {
  const auto along = [&](Index before, Index after) {
    return static_cast<int>(std::max(1L, std::lround(radius * after / before)));
  };
  return {along(from.width(), to.width()), along(from.height(), to.height()),
          along(from.depth(), to.depth())};
}

}  // namespace

Labels snap(const Labels& labels, const Features& features, const SnapOptions& options,
            Context& context) {
  const Grid& full = features.grid();
  const Grid& given = labels.grid();
  if (given.size() == 0 || given.rank() != full.rank() || given.width() > full.width() ||
      given.height() > full.height() || given.depth() > full.depth()) {
    throw Error("'labels' is ", given.size_text(),
                ", but must be neither empty nor larger than 'features', which is ",
                full.size_text(), ".");
  }
  features::require_finite(features, nullptr, context);
  if (options.fixed != nullptr) {
    require_same_shape(options.fixed->grid(), "fixed", full, "features");
    require_up_to(*options.fixed, any_number, "fixed", context);
  }
  Labels current = labels;
  do {
    const Grid grid = next_grid(current.grid(), full);
    std::optional<Seeds> marks;
    if (options.fixed != nullptr) marks = shrink_seeds(*options.fixed, grid, context);
    const Seeds* fixed = marks ? &*marks : nullptr;
    const Features colors =
        grid.same_shape(full) ? features : features::resample(features, grid, context);
    const Offset reach = reach_of(options.radius, current.grid(), grid);
    current = enlarged(current, grid, fixed, context);
    cut_band(colors, fixed, reach, options.gamma, current, context);
  } while (!current.grid().same_shape(full));
  return current;
}

}  // namespace kerf::select
