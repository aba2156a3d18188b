// A maximum preflow by push-relabel (Goldberg and Tarjan 1988) with global relabelling (Cherkassky
// and Goldberg 1997), a vector of adjacent pixels at a time.
#pragma once

#include "nodes/maxflow/network.h"

namespace kerf::maxflow {

// So many global relabellings accept the length of any path as a height, which is about twice as
// fast overall. Any later ones find true distances, on which the proof that the method ends rests.
inline constexpr int usual_rough_rounds = 200;

// Starts from any flow and heights of 0, and moves excesses until none can reach a deficit. A
// pixel's height is then `cut_off` if and only if no deficit can be reached from it.
void push_relabel(AnyNetwork& network, Context& context, int rough_rounds = usual_rough_rounds);

// The same, but it works only where flow has been, which is faster if few pixels have an excess.
// The pixels that end up cut off are one side of a minimum cut, though not always the largest.
void push_relabel_locally(AnyNetwork& network, Context& context);

}  // namespace kerf::maxflow
