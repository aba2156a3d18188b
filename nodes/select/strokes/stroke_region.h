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

// A stroke sees this many pixels farther than it reaches, to learn what it is to leave alone.
inline constexpr double stroke_sight = 6;

// All lie on crops of one grid, and each crop holds those after it.
struct Dispute {
  Features look;              // Colours in about the units of L*a*b*.
  Planes<float> probability;  // The object's, from 0 to 1.
  Mask opposed;               // What is on the other side.
  Mask open;                  // The part of that which may change.
  Mask stroke;                // Within `open` and on its crop, and not empty.
  bool for_object;
  double share = 1;  // Of all that was drawn, the part that is `stroke`.
};

// The result holds the stroke, is connected to it, and lies within `open` and within `reach` pixels
// of the stroke. It is on a crop just around itself.
Mask region_of_stroke(const Dispute& dispute, double reach, Context& context);

}  // namespace kerf::select
