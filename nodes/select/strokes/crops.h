// Values on crops of one grid. All crops have the same cells, so moving between them is copying.
#pragma once

#include <kerf/labels.h>

#include <algorithm>
#include <cmath>

#include "nodes/features/bounds.h"
#include "nodes/features/placement.h"
#include "nodes/features/spacing.h"

namespace kerf::select {

// Filled with `value(x, row)`.
template <class Made, class Fill>
Made tabulated(const Grid& grid, Context& context, const Fill& value) {
  Made made(grid, context);
  context.for_rows(grid, [&](Index row) {
    auto* __restrict to = made.row(row);
    for (Index x = 0, width = grid.width(); x < width; ++x) to[x] = value(x, row);
  });
  return made;
}

inline Region hull_of(const Region& a, const Region& b) {
  Region both;
  for (int axis = 0; axis < 3; ++axis) {
    both.begin[axis] = std::min(a.begin[axis], b.begin[axis]);
    both.end[axis] = std::max(a.end[axis], b.end[axis]);
  }
  return both;
}

// Grown by `distance` pixels, and kept within `limits`.
inline Region grown_within(Region region, double distance, const Region& limits, const Grid& grid) {
  const features::PerAxis spacing = features::relative_spacing(grid);
  for (int axis = 0; axis < 3; ++axis) {
    const auto more = static_cast<Index>(std::ceil(distance / spacing[axis]));
    region.begin[axis] =
        std::clamp(region.begin[axis] - more, limits.begin[axis], limits.end[axis] - 1);
    region.end[axis] =
        std::clamp(region.end[axis] + more, region.begin[axis] + 1, limits.end[axis]);
  }
  return region;
}

// The crop of `grid` that holds all of a mask that is not empty, and `margin` pixels around it.
inline Grid crop_around(const Mask& mask, double margin, const Grid& grid, Context& context) {
  const Region set = features::bounds_of(mask, true, context).value();
  return features::cropped(grid, grown_within(features::region_on(grid, set, mask.grid()), margin,
                                              features::whole(grid), grid));
}

using Cell = std::array<Index, 3>;  // x, y, z

// Where the first cell of `crop` lies on `grid`, which may be beyond it.
inline Cell corner_of(const Grid& crop, const Grid& grid) {
  const features::Placement maps = features::placement(crop, grid);
  return {maps[0].under(0), maps[1].under(0), maps[2].under(0)};
}

// It is 0 where `from` does not reach.
template <class Made>
Made recropped(const Made& from, const Grid& to, Context& context) {
  const Grid& grid = from.grid();
  const Cell corner = corner_of(to, grid);
  const Index begin = std::clamp<Index>(-corner[0], 0, to.width());
  const Index end = std::clamp(grid.width() - corner[0], begin, to.width());
  Made made =
      from.data().rank() > grid.rank() ? Made(to, from.channels(), context) : Made(to, context);
  for (int c = 0; c < from.channels(); ++c) {
    for (Index row = 0; row < to.rows(); ++row) {
      const Index y = corner[1] + row % to.height();
      const Index z = corner[2] + row / to.height();
      std::fill_n(made.row(row, c), to.width(), 0);
      if (begin == end || y < 0 || y >= grid.height() || z < 0 || z >= grid.depth()) continue;
      std::copy_n(from.row(z * grid.height() + y, c) + corner[0] + begin, end - begin,
                  made.row(row, c) + begin);
    }
  }
  return made;
}

}  // namespace kerf::select
