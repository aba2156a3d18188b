// Frees a mask of small islands and small holes, or of all but some of its parts.
#pragma once

#include <kerf/labels.h>

#include <optional>

namespace kerf::refine {

// Each limit is the larger of an area in pixels and a share of the largest part of the object.
struct CleanOptions {
  Index min_area = 0;
  double min_share = 0;
  Index min_hole_area = 0;
  double min_hole_share = 0;
  const Seeds* fixed = nullptr;  // An island or a hole that holds a marked pixel stays.
};

// The object is connected across corners and the background across sides, so that a diagonal line
// both holds together and encloses. A hole is background that does not reach the edge of the grid.
Mask clean(const Mask& mask, const CleanOptions& options, Context& context);

// Keeps the parts, connected across corners, that hold a seed of 2 or more, and also the `largest`
// largest of all; of equal ones, the first. `largest` defaults to 0, or 1 if no part is marked.
Mask keep_parts(const Mask& mask, const Seeds* fixed, std::optional<Index> largest,
                Context& context);

}  // namespace kerf::refine
