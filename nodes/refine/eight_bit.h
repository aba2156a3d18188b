// Images for looking at: 8 bits, with the channels of each pixel side by side.
#pragma once

#include <kerf/image.h>

#include <cmath>

namespace kerf::refine {

// Uninitialised, with each pixel's channels side by side as image files want them.
Field interleaved_field(const Grid& grid, int channels, DType dtype, Context& context);

// For filling a field that was just allocated.
template <class T>
T* writable_row(const Field& field, Index row) {
  return reinterpret_cast<T*>(const_cast<std::byte*>(field.row_bytes(row)));
}

// The nearest number of a dtype. Halves go away from 0.
template <class T>
T rounded(double number) {
  if constexpr (std::is_same_v<T, bool>) return number >= 0.5;
  return cast_element<T>(std::is_integral_v<T> ? number + std::copysign(0.5, number) : number);
}

// The first three colours, or else the first as grey, from black to white. Values beyond those are
// clipped. `colors` is 1 or 3. Alpha that is not kept lets mid-grey show through.
Image eight_bit(const Image& image, int colors, bool keep_alpha, Context& context);

}  // namespace kerf::refine
