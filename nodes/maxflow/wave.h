// Moves flow that must go far through a narrow place, in about one pass. There a vector would have
// one lane at work, and a sweep would take the flow just one pixel further.
//
// A breadth-first search from the great deficits sorts the pixels into levels. Then, from the
// farthest level to the nearest, each excess goes by shortest paths to any lower level or deficit.
// So the flow travels as one wave, and a path is no longer than the way round an obstacle.
#pragma once

#include "nodes/maxflow/network.h"

namespace kerf::maxflow {

// Starts from any flow. If it returns true, the heights are as `push_relabel` promises. Otherwise
// it leaves some flow, and heights of 0.
bool send_wave(AnyNetwork& network, Context& context);

}  // namespace kerf::maxflow
