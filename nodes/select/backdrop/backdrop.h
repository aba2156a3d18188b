// The backdrop of a product photo, as it would look without the object and its shadows.
//
// The picture is cut into cells. Those that the border reaches without crossing a sharp edge are
// backdrop or shadow. A smooth surface is fitted to them from the border inward, by least squares
// with Tukey's weights (Beaton and Tukey 1974), which are the narrower on the dark side.
#pragma once

#include "nodes/select/backdrop/edges.h"

namespace kerf::select {

struct Backdrop {
  Features colors;
  double plainness;  // From 0 to 1: how much of the border it explains.
};

Backdrop learn_backdrop(const Features& colors, const SharpEdges& edges, Context& context);

}  // namespace kerf::select
