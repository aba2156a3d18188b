// The standard deviation of white noise in a picture, from the second differences along x and y,
// to which shading and straight edges add little (Immerkaer 1996). Their median stands in for the
// mean, so that corners and texture add little too.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::restore {

// Only windows of 3x3 known pixels count, and it is 0 without any. `known` may be null.
double estimate_noise(const Features& image, const Mask* known, Context& context);

}  // namespace kerf::restore
