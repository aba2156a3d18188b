// The two pictures of a stereo pair as floats.
#pragma once

#include <kerf/image.h>

namespace kerf::stereo {

// The colours of two pictures on one scale, which is stretched if they are faint. With `white`, it
// is the scale from 0 to that.
std::array<Features, 2> paired_colors(const Image& left, const Image& right,
                                      std::optional<double> white, Context& context);

}  // namespace kerf::stereo
