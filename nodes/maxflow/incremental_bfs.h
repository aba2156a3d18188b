// Excesses incremental breadth-first search (Goldberg, Hed, Kaplan, Kohli, Tarjan and Werneck
// 2015). Two forests of short paths grow level by level, one from the excesses and one towards
// the deficits. Where they touch, flow crosses, and is passed on through each forest to its roots.
//
// Here only excesses move, never deficits. So a node's depth in a forest never falls, and the
// number of steps does not depend on the capacities.
#pragma once

#include "nodes/maxflow/arc_network.h"

namespace kerf::maxflow {

// Moves flow until no residual path leads from an excess to a deficit. The result is set for the
// nodes that can then reach a deficit. Flow is int32_t, int64_t or Int128.
template <class Flow>
Buffer<bool> incremental_bfs(const ArcNetwork<Flow>& network, Context& context);

}  // namespace kerf::maxflow
