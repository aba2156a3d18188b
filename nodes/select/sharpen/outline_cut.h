// Cuts a band along the outline of a mask anew, by the energy of band_cut.h with the odds of
// outline_tile.h. Each tile is cut by itself, so tiles run in parallel, and the graph stays small
// however ragged the outline is.
#pragma once

#include "nodes/select/sharpen/level.h"

namespace kerf::select {

struct OutlineCosts {
  double gamma;
  double loyalty;  // In nats, for each pixel of depth.
};

void cut_outline(Level& level, OutlineCosts costs, Context& context);

}  // namespace kerf::select
