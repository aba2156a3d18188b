// Tells the outlines of things from the slopes of light and shadow, by sharpness and not by size.
// Of the difference d between two neighbours, and those 3 pixels before and after it, a and b,
//
//   step = |d - median(a, d, b)|,    slope = min(|a|, |b|),
//
// and an edge is a step that stands out from the noise, the slope and the ringing of larger steps.
#pragma once

#include <kerf/image.h>

namespace kerf::select {

struct SharpEdges {
  Features sharpness;  // From 0 to 1, on both sides of an edge.
  Features contrast;   // The root mean square of the steps nearby.
  double noise;        // Its deviation along the picture's border, in the units of the colours.
};

SharpEdges sharp_edges(const Features& colors, Context& context);

// 1 where most of the border is reached without crossing an edge, not even a slightly blurred one.
// It falls to 0 within a few pixels.
Features open_ground(const Features& colors, Context& context);

// With the outermost pixels repeated `margin` times on each side.
Planes<float> with_margin(const Planes<float>& planes, Index margin, Context& context);

}  // namespace kerf::select
