// Black and white by the rule of Image::levels, for several images at once and under a mask.
// Stray samples have no say in them. These are a picture's hot or dead pixels: few, each without a
// like neighbour in its row, and further from the rest than the rest spans. So are the highlights
// of an HDR photograph, in which 1 is white. 8 bits that were shifted up have the white that they
// can reach, such as 4080.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::features {

inline constexpr Levels unbounded{-std::numeric_limits<double>::infinity(),
                                  std::numeric_limits<double>::infinity()};

struct Scale {
  Levels levels;
  // Usually none. Otherwise each channel has a black of its own, and `levels` only gives the
  // distance from there to white.
  std::vector<double> blacks{};
  // Where to clip stray samples, so that they stay the extremes but do not swamp a sum of squares.
  Levels bounds = unbounded;
};

// Only the images with the first one's dtype count. `mask` may be null. `own_blacks` allows them
// for data that spans its own range, where a channel lies so far from the others that floats would
// lose its variation.
Scale common_scale(std::span<const Image> images, const Mask* mask, bool own_blacks,
                   Context& context);

}  // namespace kerf::features
