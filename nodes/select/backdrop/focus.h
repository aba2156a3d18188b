// The size at which a soft or noisy picture's outlines are sharp and stand out.
//
// Along an edge that is blurred by sigma pixels, the fourth powers of the differences between
// neighbours add up to a multiple of (sigma^2 + 1/6)^-1.5 for each pixel of its length. The
// strongest edges dominate such a sum, so its ratio between the picture and a smaller copy tells
// their blur.
#pragma once

#include <kerf/image.h>

namespace kerf::select {

// At most 1.
double scale_in_focus(const Features& colors, Context& context);

}  // namespace kerf::select
