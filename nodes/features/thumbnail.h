// A small copy of an image or of a part of it, made without a full-size copy in floats. See
// placement.h for where it lies.
#pragma once

#include <kerf/labels.h>

#include "nodes/features/color.h"
#include "nodes/features/placement.h"

namespace kerf::features {

struct ThumbnailOptions {
  const Box* box = nullptr;  // Without one, the whole image.
  double margin = 0;         // On each side, as a share of the box's size along that axis.
  Index max_pixels = 65536;
  bool enlarge = false;          // Whether a smaller crop is scaled up to `max_pixels`.
  const Seeds* cover = nullptr;  // The crop grows to hold every 2, if it does not already.
};

Grid thumbnail_grid(const Grid& image, const ThumbnailOptions& options, Context& context);

// The colours on any grid of the image, as `resample` would give them.
Features thumbnail(const ColorReader& colors, const Grid& grid, Context& context);

}  // namespace kerf::features
