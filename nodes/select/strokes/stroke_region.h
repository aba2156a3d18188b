// The region that one corrective stroke means to take from the other side of a mask.
//
// It is a minimum cut in which a pixel changes sides the more readily the more it looks like the
// stroke, the fewer edges part it from the stroke, and the less deep it lies in its side compared
// with the stroke. The old outline costs as any other does, so a region tends to go whole.
//
// A stroke that only grazes has a short reach. That is one which mostly agrees with the mask, or
// one which would take a region far deeper than it lies in that region itself.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::select {

// All lie on one grid.
struct Dispute {
  Features look;         // Colours in about the units of L*a*b*.
  Planes<float> belief;  // From 0 to 1: how probable the stroke's side was held to be.
  Mask opposed;          // What is on the other side.
  Mask open;             // The part of that which may change.
  Mask stroke;           // Within `open`, and not empty.
  double share = 1;      // Of all that was drawn, the part that is `stroke`.
};

// The result holds the stroke, is connected to it, and lies within `open` and within `reach` pixels
// of the stroke.
Mask region_of_stroke(const Dispute& dispute, double reach, Context& context);

// Filled with `value(x, row)`.
template <class Made, class Fill>
Made tabulated(const Grid& grid, Context& context, const Fill& value) {
  Made made(grid, context);
  context.for_rows(grid, [&](Index row) {
    auto* to = made.row(row);
    for (Index x = 0, width = grid.width(); x < width; ++x) to[x] = value(x, row);
  });
  return made;
}

}  // namespace kerf::select
