// How much fainter than a usual photograph a picture is. Constants in grey levels are scaled by it,
// so that they also suit data that fills little of the range up to its white.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::energy {

// The mean distance of the known pixels from their channel's mean, over that of a dull photograph,
// but at most 1. It is 1 for a flat picture too. `known` may be null.
double relative_contrast(const Features& image, const Mask* known);

}  // namespace kerf::energy
