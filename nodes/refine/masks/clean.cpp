#include "nodes/refine/masks/clean.h"

#include <numeric>

#include "nodes/regions/components.h"

namespace kerf::refine {
namespace {

using regions::Parts;
using regions::Touch;

// For each part, whether its pixels are to change.
using Doomed = std::vector<bool>;

Doomed smaller_than(double limit, const Buffer<Index>& areas) {
  Doomed doomed(areas.size());
  for (Index part = 1; part < areas.size(); ++part) doomed[part] = areas[part] < limit;
  return doomed;
}

// Spares the parts that hold a seed of at least `least`.
void spare_marked(const Parts& parts, const Seeds& fixed, std::int32_t least, Doomed& doomed) {
  for (Index row = 0; row < fixed.grid().rows(); ++row) {
    const std::int32_t* marks = fixed.row(row);
    parts.runs.in_row(row, [&](std::int32_t run, Index begin, Index end) {
      if (doomed[parts.of_run[run]] &&
          std::any_of(marks + begin, marks + end,
                      [=](std::int32_t mark) { return mark >= least; })) {
        doomed[parts.of_run[run]] = false;
      }
    });
  }
}

// An axis of one pixel has no edges: a volume of one slice has the holes of its picture.
void spare_open(const Parts& parts, Doomed& doomed) {
  const Grid& grid = parts.runs.grid();
  const auto at_edge = [](Index begin, Index end, Index length) {
    return length > 1 && (begin == 0 || end == length);
  };
  for (Index row = 0; row < grid.rows(); ++row) {
    const Index y = row % grid.height();
    const Index z = row / grid.height();
    const bool whole_row = at_edge(y, y + 1, grid.height()) || at_edge(z, z + 1, grid.depth());
    parts.runs.in_row(row, [&](std::int32_t run, Index begin, Index end) {
      if (whole_row || at_edge(begin, end, grid.width())) doomed[parts.of_run[run]] = false;
    });
  }
}

// The parts are those of the pixels that are `value`.
void paint_without(const Parts& parts, const Doomed& doomed, bool value, Mask& mask,
                   Context& context) {
  context.for_rows(mask.grid(), [&](Index row) {
    parts.runs.in_row(row, [&](std::int32_t run, Index begin, Index end) {
      const std::int32_t part = parts.of_run[run];
      std::fill(mask.row(row) + begin, mask.row(row) + end, (part != 0 && !doomed[part]) == value);
    });
  });
}

}  // namespace

Mask clean(const Mask& mask, const CleanOptions& options, Context& context) {
  if (options.fixed != nullptr) {
    require_same_shape(options.fixed->grid(), "fixed", mask.grid(), "mask");
  }
  Mask cleaned(mask.grid(), context);
  const Parts islands = regions::connected_parts(mask, {.label = 0}, Touch::corners, context);
  const Buffer<Index> areas = islands.areas(context);
  const Index largest = islands.count > 0 ? *std::max_element(areas.begin() + 1, areas.end()) : 0;
  Doomed doomed =
      smaller_than(std::max<double>(options.min_area, options.min_share * largest), areas);
  if (options.fixed != nullptr) spare_marked(islands, *options.fixed, 1, doomed);
  paint_without(islands, doomed, true, cleaned, context);

  const double min_hole = std::max<double>(options.min_hole_area, options.min_hole_share * largest);
  if (min_hole <= 1) return cleaned;
  const Parts holes = regions::connected_parts(cleaned, {.label = 1}, Touch::sides, context);
  doomed = smaller_than(min_hole, holes.areas(context));
  spare_open(holes, doomed);
  if (options.fixed != nullptr) spare_marked(holes, *options.fixed, 1, doomed);
  paint_without(holes, doomed, false, cleaned, context);
  return cleaned;
}

Mask keep_parts(const Mask& mask, const Seeds* fixed, std::optional<Index> largest,
                Context& context) {
  if (fixed != nullptr) require_same_shape(fixed->grid(), "fixed", mask.grid(), "mask");
  const Parts parts = regions::connected_parts(mask, {.label = 0}, Touch::corners, context);
  Doomed doomed(parts.count + 1, true);
  doomed[0] = false;
  if (fixed != nullptr) spare_marked(parts, *fixed, 2, doomed);
  const bool marked = std::find(doomed.begin() + 1, doomed.end(), false) != doomed.end();
  const Index count = std::min<Index>(largest.value_or(marked ? 0 : 1), parts.count);

  const Buffer<Index> areas = parts.areas(context);
  const Buffer<std::int32_t> order(parts.count, context);
  std::iota(order.begin(), order.end(), 1);
  std::nth_element(order.begin(), order.begin() + count, order.end(), [&](auto a, auto b) {
    return areas[a] != areas[b] ? areas[a] > areas[b] : a < b;
  });
  for (Index i = 0; i < count; ++i) doomed[order[i]] = false;
  Mask kept(mask.grid(), context);
  paint_without(parts, doomed, true, kept, context);
  return kept;
}

}  // namespace kerf::refine
