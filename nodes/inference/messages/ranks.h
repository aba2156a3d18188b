// An order for the nodes of a graph, as a rank for each that differs from those of its neighbours.
// Nodes of one rank may then take their turns together.
#pragma once

#include "nodes/energy/graph.h"

namespace kerf::inference {

struct Ranks {
  // 0 if the neighbour q is earlier than p, and 1 if it is later.
  int side(Index p, Index q) const { return of[q] > of[p] ? 1 : 0; }

  std::vector<std::int32_t> of;
  // In a forest the rank is the depth below a root, so no node has two earlier neighbours. In any
  // other graph, an edge's end with the lower number is the earlier one.
  bool forest;
};

Ranks rank_nodes(const energy::Graph& graph);

}  // namespace kerf::inference
