// The two pictures of a stereo pair as floats.
#pragma once

#include <kerf/image.h>

namespace kerf::stereo {

// The colours of two pictures on one scale, which is stretched if they are faint. With `white`, it
// is the scale from 0 to that.
std::array<Features, 2> paired_colors(const Image& left, const Image& right,
                                      std::optional<double> white, Context& context);

// Throws unless they are finite, flat, alike in size and channels, and `disparities` wide or more.
void require_pair(const Features& left, const Features& right, int disparities, Context& context);

struct Pair {
  Features left;
  Features right;
  int disparities;
};

// To about that many pixels times disparities, if it has more.
Pair shrunk(const Pair& pair, Index max_costs, Context& context);

}  // namespace kerf::stereo
