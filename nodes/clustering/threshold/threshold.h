// Divides the first channel of a field at given levels. Nothing is rounded on the way, so a value
// that equals a level is below it in any dtype.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::clustering {

// Whether the colour channels are all the same, as in a grey picture that is stored as RGB.
bool is_gray(const Image& image);

// Throws an error that names the first pixel under the mask that is NaN or infinite.
void require_finite_values(const Field& values, const Mask* mask, Context& context);

// How many of the levels each value exceeds. Outside the mask it is one more than there are levels.
Labels classes_of(const Field& values, std::span<const double> levels, const Mask* mask,
                  Context& context);

// Set where the value exceeds the level, within the mask.
Mask above(const Field& values, double level, const Mask* mask, Context& context);

}  // namespace kerf::clustering
