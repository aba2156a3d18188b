#include "nodes/select/strokes/stroke.h"

#include "nodes/regions/components.h"
#include "nodes/select/marks.h"

namespace kerf::select {
namespace {

// A cell's x and row on a crop with that corner, if it lies there.
std::optional<std::pair<Index, Index>> place_on(const Grid& crop, const Cell& corner, Cell cell) {
  const Cell extent = crop.extent();
  for (int axis = 0; axis < 3; ++axis) {
    cell[axis] -= corner[axis];
    if (cell[axis] < 0 || cell[axis] >= extent[axis]) return {};
  }
  return std::pair{cell[0], cell[2] * extent[1] + cell[1]};
}

}  // namespace

std::vector<Stroke> strokes_in(const Seeds& marks, Context& context) {
  const Grid& grid = marks.grid();
  const regions::Parts parts =
      regions::connected_parts(marks, {}, regions::Touch::corners, context);
  std::vector<Stroke> strokes(parts.count);
  for (Index row = 0; row < grid.rows(); ++row) {
    parts.runs.in_row(row, [&](std::int32_t run, Index begin, Index end) {
      if (parts.of_run[run] == 0) return;
      Stroke& stroke = strokes[parts.of_run[run] - 1];
      stroke.for_object = marks.at(begin, row) == object;
      for (Index x = begin; x < end; ++x) {
        stroke.cells.push_back({x, row % grid.height(), row / grid.height()});
      }
    });
  }
  return strokes;
}

std::vector<Stroke> parts_within(const std::vector<Stroke>& strokes, std::optional<bool> for_object,
                                 const Mask& mask, const Grid& all, std::size_t most) {
  const Cell corner = corner_of(mask.grid(), all);
  std::vector<Stroke> found;
  for (const Stroke& stroke : strokes) {
    if (for_object && stroke.for_object != *for_object) continue;
    std::vector<Cell> cells;
    std::ranges::copy_if(stroke.cells, std::back_inserter(cells), [&](const Cell& cell) {
      const auto place = place_on(mask.grid(), corner, cell);
      return place && mask.at(place->first, place->second);
    });
    const double share = static_cast<double>(cells.size()) / stroke.cells.size();
    if (!cells.empty()) found.push_back({stroke.for_object, std::move(cells), share});
  }
  std::ranges::stable_sort(found, std::greater(), [](auto& one) { return one.cells.size(); });
  found.resize(std::min(found.size(), most));
  return found;
}

Region bounds_of(const Stroke& stroke) {
  Region bounds{stroke.cells[0], stroke.cells[0]};
  for (const auto& [x, y, z] : stroke.cells) {
    bounds = hull_of(bounds, {{x, y, z}, {x + 1, y + 1, z + 1}});
  }
  return bounds;
}

Mask drawn(const Stroke& stroke, const Grid& crop, const Grid& all, Context& context) {
  auto made = tabulated<Mask>(crop, context, [](Index, Index) { return false; });
  const Cell corner = corner_of(crop, all);
  for (const Cell& cell : stroke.cells) {
    if (const auto place = place_on(crop, corner, cell))
      made.at(place->first, place->second) = true;
  }
  return made;
}

}  // namespace kerf::select
