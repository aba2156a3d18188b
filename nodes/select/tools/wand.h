// The magic wand: the pixels whose colour is like that at a point. The flood fill works on bits,
// 64 pixels of a row at a time, and compares colours only in the rows that it reaches.
#pragma once

#include <kerf/geometry.h>
#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::select {

struct WandOptions {
  Levels levels;
  double tolerance = 32;   // In each channel, alpha included, with white and opaque at 255.
  bool contiguous = true;  // Only what is joined to the point by the sides of like pixels.
};

// The union of what each point selects by its own colour. Where a point is wholly transparent,
// only alpha is compared. A NaN is like nothing, and a point on one is an error.
Mask magic_wand(const Image& image, const Points& points, const WandOptions& options,
                Context& context);

}  // namespace kerf::select
