// Whether a deep picture can be taken at 8 bits. Superpixels and clusters turn differences far
// below one level into other regions, so only equal numbers make equal results at every depth.
#pragma once

#include <kerf/image.h>

namespace kerf::features {

// The levels by which to round it, or nothing if it is faint, spans a range of its own or is no
// picture. They are those given, except that floats of whole numbers up to 255 count as bytes.
std::optional<Levels> levels_for_rounding(const Image& image, Levels levels);

// Whether it is an 8-bit picture that was only stored in 16: it has many levels, and each is a
// single stored number, within 1 of a multiple of white / 255. Rounding to those multiples loses
// nothing.
bool is_widened(const Image& image, double white, Context& context);

}  // namespace kerf::features
