// Where a mask's edge may be soft. A narrow band follows the whole outline, as in the border
// matting of Rother, Kolmogorov and Blake (2004). From it, a flood spreads over the cells whose
// colours are clearly mixtures of those deep inside the object and far outside it: hair, fur, blur.
#pragma once

#include "nodes/matting/colors.h"
#include "nodes/matting/grays.h"

namespace kerf::matting {

// In pixels, to either side of the outline.
struct BandOptions {
  std::optional<int> width;     // Of the narrow band. Absent, it grows with the image.
  std::optional<double> reach;  // Of the flood. Absent, it grows with the object.
};

// A leaning trimap. Marked pixels are certain, and so is what the image's own alpha hides: the
// outline against that is left alone. A volume gets no band. `fixed` may be null.
Grays find_band(const Colors& colors, const Mask& mask, const Seeds* fixed,
                const BandOptions& options, Context& context);

}  // namespace kerf::matting
