// Pixels as files hold them: arrays of shape (height, width) or (height, width, channels), in which
// each row is one run of bytes.
#pragma once

#include <kerf/image.h>

namespace kerf::io {

// Algorithms and writers are quickest so. It shares the memory of one that is in C order already.
Array in_c_order(const Array& view, Context& context);

// The pixels as a viewer shows them, for an EXIF orientation from 1 to 8.
Array upright(const Array& stored, int orientation, Context& context);

// Divides the colours by alpha, which is the last channel, in place.
void unpremultiply(Array& pixels, Context& context);

// How an image's numbers become a file's.
struct Conversion {
  DType dtype = KERF_UINT8;      // Unless nothing changes: uint8, uint16 or float32.
  std::optional<Levels> levels;  // These become 0 and opaque(dtype). Absent, numbers are kept.
  bool premultiply = false;
  bool clip = false;  // At black and white.
};

// Shares the image's memory if nothing has to change. Gives nothing if a number does not fit.
std::optional<Array> file_pixels(const Image& image, const Conversion& conversion,
                                 Context& context);

}  // namespace kerf::io
