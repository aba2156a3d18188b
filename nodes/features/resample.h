// Moves values to a coarser or a finer grid. Where either is placed (see placement.h), a new
// pixel whose centre lies outside the old grid is 0.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

#include "nodes/features/lines.h"
#include "nodes/features/placement.h"

namespace kerf::features {

// `scale` times as many pixels along each axis, rounded, and at least one. Spacing and origin
// follow. The scale is lowered as far as it takes to leave at most `max_pixels`.
Grid scaled_grid(const Grid& grid, double scale, std::optional<Index> max_pixels = {});

// Throws if the ranks differ, or if there is nothing to fill `to` with.
void require_resamplable(const Grid& from, const Grid& to);

// For each new pixel of an axis, the old ones and their weights: the overlaps with a box as wide as
// the larger of the two pixels, which is linear interpolation where that is the old one.
Gather footprints(Index from, Index to);
Gather footprints(Index from, Index to, AxisMap new_to_old);

// What its `slow` may be. The scale does not tell, for near 1 rounding can make a place jump by 2.
bool moves_slowly(const Gather& gather);

// Means over each new pixel's area along an axis that shrinks, and linear interpolation along one
// that grows.
Features resample(const Planes<float>& planes, const Grid& to, Context& context);
void resample_into(const Planes<float>& planes, const Planes<float>& out, Context& context);

// The value at the centre of each new pixel.
Labels resample(const Labels& labels, const Grid& to, Context& context);
Mask resample(const Mask& mask, const Grid& to, Context& context);

}  // namespace kerf::features
