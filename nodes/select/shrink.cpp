#include "nodes/select/shrink.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "nodes/features/placement.h"
#include "nodes/features/spacing.h"
#include "nodes/select/numbering.h"

namespace kerf::select {
namespace {

// The pixels [first, second) whose centres lie in a cell, or else the one under the cell's centre.
using Pixels = std::pair<Index, Index>;

std::vector<Pixels> pixels_of_cells(Index cells, Index pixels, features::AxisMap to_pixels) {
  const auto start = [&](Index cell) {
    return static_cast<Index>(std::ceil(to_pixels(cell) - 0.5 - 1e-9));
  };
  std::vector<Pixels> all;
  for (Index cell = 0; cell < cells; ++cell) {
    const Index begin = start(cell) < start(cell + 1) ? start(cell) : to_pixels.under(cell);
    const Index end = std::max(begin + 1, start(cell + 1));
    all.emplace_back(std::clamp<Index>(begin, 0, pixels), std::clamp<Index>(end, 0, pixels));
  }
  return all;
}

using Areas = std::map<std::int32_t, Index>;

Areas marked_areas(const Seeds& seeds, Context& context) {
  const auto count = [&](Index begin, Index end) {
    Areas areas;
    for (Index row = begin; row < end; ++row) {
      for_marked_runs(seeds, row, [&](Index, Index size, auto seed) { areas[seed] += size; });
    }
    return areas;
  };
  return context.reduce(seeds.grid().rows(), Context::row_grain(seeds.grid()), Areas(), count,
                        [](Areas& all, const Areas& part) {
                          for (const auto& [seed, area] : part) all[seed] += area;
                        });
}

}  // namespace

Grid coarse_grid(const Grid& grid, Index max_pixels) {
  const features::PerAxis spacing = features::relative_spacing(grid);
  Shape shape = grid.shape();
  for (double side = 1.01, size = grid.size(); size > max_pixels; side *= 1.01) {
    size = 1;
    for (int axis = 0; axis < grid.rank(); ++axis) {
      const double scale = std::min(1.0, spacing[grid.rank() - 1 - axis] / side);
      shape[axis] = std::max<Index>(1, std::llround(grid.shape()[axis] * scale));
      size *= shape[axis];
    }
  }
  return features::regridded(grid, shape);
}

Seeds shrink_seeds(const Seeds& seeds, const Grid& to, Context& context) {
  const Grid& from = seeds.grid();
  if (from.rank() != to.rank()) {
    throw Error("'seeds' is ", from.size_text(), ", and cannot be moved to ", to.size_text(), ".");
  }
  if (from.same_shape(to) && features::same_ground(from, to)) {
    return {Field(to, seeds.data()), context};
  }
  const features::Placement maps = features::placement(to, from);
  const auto xs = pixels_of_cells(to.width(), from.width(), maps[0]);
  const auto ys = pixels_of_cells(to.height(), from.height(), maps[1]);
  const auto zs = pixels_of_cells(to.depth(), from.depth(), maps[2]);
  const Areas areas = marked_areas(seeds, context);
  Seeds shrunk(to, context);
  context.for_rows(to, [&](Index row) {
    std::int32_t* cells = shrunk.row(row);
    std::fill_n(cells, to.width(), 0);
    const auto mark = [&](Index x, Index size, std::int32_t seed) {
      Index i = std::ranges::upper_bound(xs, x, {}, &Pixels::second) - xs.begin();
      for (; i < to.width() && xs[i].first < x + size; ++i) {
        if (cells[i] == seed) continue;
        if (cells[i] == 0 || areas.at(seed) < areas.at(cells[i])) cells[i] = seed;
      }
    };
    const Pixels slices = zs[row / to.height()];
    const Pixels lines = ys[row % to.height()];
    for (Index z = slices.first; z < slices.second; ++z) {
      for (Index y = lines.first; y < lines.second; ++y) {
        for_marked_runs(seeds, z * from.height() + y, mark);
      }
    }
  });
  return shrunk;
}

}  // namespace kerf::select
