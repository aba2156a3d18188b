// A maximum preflow a pixel at a time, for flow that goes far through a narrow place. There a
// vector would have one lane at work, and a sweep would take the flow just one pixel further.
#pragma once

#include "nodes/maxflow/network.h"

namespace kerf::maxflow {

// Starts from any flow. If it returns true, the heights are as `push_relabel` promises. It gives up
// where vectors are faster, and then leaves some flow and heights of 0.
bool follow_trickle(AnyNetwork& network, Context& context);

}  // namespace kerf::maxflow
