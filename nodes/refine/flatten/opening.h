// Grey-scale opening by a box: the highest surface that the box traces from below. The minimum over
// a window comes from those over half its length, so time grows with the logarithm of the radius.
#pragma once

#include <kerf/labels.h>

namespace kerf::refine {

// Minus the opening of `sign` times the plane: for -1, that is its closing. `radius` is in pixels
// along the most finely spaced axis. What lies outside the mask, which may be null, has no effect,
// and the result there means nothing.
Planes<float> minus_opening(const Planes<float>& plane, float sign, double radius, const Mask* mask,
                            Context& context);

// Adds `sign` times the plane to minus its opening, which leaves the top-hat: what the box did not
// fit under. Outside the mask it leaves 0.
void add_signed(const Planes<float>& plane, float sign, const Mask* mask, Planes<float>& sum,
                Context& context);

}  // namespace kerf::refine
