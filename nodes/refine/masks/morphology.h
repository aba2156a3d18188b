// Binary morphology (Serra 1982) by the exact disc or ball  {d : |d| <= radius}.
#pragma once

#include <kerf/labels.h>

namespace kerf::refine {

enum class Morph : std::uint8_t { erode, dilate, open, close };

// `radius` is in pixels along the most finely spaced axis. What lies beyond the grid has no effect,
// so an object is not eroded from the border that cuts it off. The time has a bound that does not
// depend on the radius.
Mask morph(const Mask& mask, Morph operation, double radius, Context& context);

}  // namespace kerf::refine
