// The alpha of each unknown pixel of a trimap: see pass.h. Where unknown areas are very wide, it
// starts from a solution at half the size.
#pragma once

#include "nodes/matting/colors.h"
#include "nodes/matting/grays.h"

namespace kerf::matting {

// From 0 to 1, and exactly those at certain pixels. Throws if there are unknown pixels, but nothing
// shows what the object or the background is like.
Planes<float> solve_matte(const Colors& colors, const Grays& trimap, Context& context);

// The same for a leaning trimap, which is followed wherever the colours say little.
Planes<float> solve_band(const Colors& colors, const Grays& band, Context& context);

}  // namespace kerf::matting
