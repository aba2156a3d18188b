// The residual network that the general solver works on: each node's arcs lie side by side.
#pragma once

#include "nodes/maxflow/flow_graph.h"

namespace kerf::maxflow {

// An arc repeats its sister's residual, so that a scan in either direction reads one run of memory.
template <class Flow>
struct Arc {
  std::int32_t head;
  std::int32_t sister;
  Flow out;  // What may still flow to the head,
  Flow in;   // and from it.
};

template <class Flow>
struct ArcNetwork {
  Buffer<Flow> excess;         // A deficit is negative.
  Buffer<std::int32_t> first;  // Node v has the arcs from first[v] to before first[v + 1].
  Buffer<Arc<Flow>> arcs;
};

}  // namespace kerf::maxflow
