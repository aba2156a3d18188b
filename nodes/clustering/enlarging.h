// Labelling a fine grid from features on a coarse one. They are interpolated in bands of rows, so
// they never exist at the full size.
#pragma once

#include <kerf/port.h>

#include <algorithm>

#include "nodes/features/resample.h"

namespace kerf::clustering {

inline In<Field> like_port() {
  return {"like",
          "Label this value's grid, to which the samples are interpolated. With seeds or a mask it "
          "has no effect.",
          optional};
}

// Calls `visit(band, first_row)` in parallel, with the samples on some whole rows of `grid`.
template <class Visit>
void for_enlarged_bands(const Features& samples, const Grid& grid, Context& context,
                        const Visit& visit) {
  features::require_resamplable(samples.grid(), grid);
  if (grid.size() == 0) return;
  const Index rows = 1 + 65536 / grid.width();
  const Index in_slice = (grid.height() + rows - 1) / rows;
  context.parallel_for(in_slice * grid.depth(), 1, [&](Index i, Index /*end*/) {
    const Index y = i % in_slice * rows;
    const Index z = i / in_slice;
    const Region band{{0, y, z}, {grid.width(), std::min(y + rows, grid.height()), z + 1}};
    Features enlarged = features::resample(samples, features::cropped(grid, band), context);
    enlarged.recipe = samples.recipe;
    visit(enlarged, z * grid.height() + y);
  });
}

template <class T>
void paste_band(const Planes<T>& band, Index first_row, Planes<T>& whole) {
  for (int c = 0; c < band.channels(); ++c) {
    std::copy_n(band.row(0, c), band.grid().rows() * band.pitch(), whole.row(first_row, c));
  }
}

}  // namespace kerf::clustering
