// The cost of matching the pixels of two rows. It adds four differences, each cut off so that no
// single one decides: of the colours, of the gradients along x and along y, and of the census
// transforms (Zabih and Woodfill 1994; combined as by Mei et al. 2011). The last three hardly
// depend on exposure.
#pragma once

#include <kerf/image.h>

namespace kerf::stereo {

// One row of a picture, as it is compared. The picture must outlive it.
struct Scanline {
  Scanline(const Features& picture, Index y, Context& context);

  const Features* view;
  Index row;
  Buffer<float> along_x;
  Buffer<float> along_y;
  Buffer<std::int32_t> census;
};

// to[i] is the cost, within 0 to 1, of matching the pixel first + i to the other's first + i +
// shift. It is aligned and padded like a row of planes.
void match(const Scanline& own, const Scanline& other, Index first, Index size, Index shift,
           float* to);

}  // namespace kerf::stereo
