// The vector kernels that make colours, each on one strip. Its channels lie `plane` floats apart.
#pragma once

#include "nodes/features/color.h"

namespace kerf::features {

// The first `colors` channels of an image of 1, 3 or 4 interleaved bytes.
void unpack_bytes(const Image& image, int colors, Strip strip, float* to, Index plane);

// From sRGB with white at 255, to white at 1.
void to_linear_light(float* values, Index size);

// To any space but RGB. L*a*b* and L*u*v* take linear light.
void convert_colors(Space space, const float* from, Index plane, int colors, Strip strip,
                    Features& out);

}  // namespace kerf::features
