// In corridors one pixel wide, a vector has few lanes at work and an excess takes a sweep for each
// step. The general solver cancels most of them in two passes, so it gets what the sweeps leave.
#pragma once

#include "nodes/maxflow/network.h"

namespace kerf::maxflow {

// Whether most of a sample of the pixels that are not cut off have just one or two edges, and the
// general solver can take a network of this size.
bool is_mostly_corridors(const AnyNetwork& network);

// Starts from any flow, which it leaves as it is, and leaves the heights as `push_relabel`
// promises. No deficit may be within reach of a pixel that is already cut off.
void cut_as_list(AnyNetwork& network, Context& context);

}  // namespace kerf::maxflow
