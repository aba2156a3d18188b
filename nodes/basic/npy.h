// NumPy's .npy format (NEP 1): a magic string, a version, a Python dict that gives dtype, order and
// shape, and the elements.
#pragma once

#include <kerf/context.h>

#include <functional>

namespace kerf::basic {

struct ByteSource {
  std::string name;  // For messages.
  Index size;
  std::function<void(void* to, Index count)> read;  // The next bytes, or it throws.
};

// A file need hold nothing to claim an array that has an axis of length 0. This throws if its other
// axes are absurd, since sizes and strides are still worked out from them.
void check_empty_shape(const Shape& shape);

// Reads versions 1 to 3, in either byte order and memory order. float16 becomes float32.
Array decode_npy(const ByteSource& source, Context& context);

// Version 1, in C order.
std::string encode_npy(const Array& array, Context& context);

}  // namespace kerf::basic
