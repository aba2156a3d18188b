// The filtered and deflated rows of a PNG, several times as fast as libpng and zlib make and read
// them. libpng does all else.
#pragma once

#include "nodes/io/codec.h"

namespace kerf::io {

// The data of the IDAT chunks. Each row is stored as its difference from the one above.
std::vector<std::string> deflate_png_rows(const Array& pixels, Context& context);

// `chunks` is a file from its first IDAT on, and is overwritten. The picture is not interlaced, and
// has 8 or 16 bits. Gives nothing if anything is amiss, for libpng to say what, or to bear with it.
std::optional<Array> inflate_png_rows(std::span<std::uint8_t> chunks, DType dtype,
                                      const Shape& shape, Context& context);

}  // namespace kerf::io
