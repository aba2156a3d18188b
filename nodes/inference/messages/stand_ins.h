// Finite numbers to stand in for the infinite costs of a graph's edges, so that one message may be
// subtracted from a sum of them. They also stand in for finite costs that are so large that
// rounding would drown all others, where it is plain that no good labelling pays them.
#pragma once

#include "nodes/energy/graph.h"

namespace kerf::inference {

struct StandIns {
  // `temperature` is that of the marginals, or 0.
  StandIns(const energy::Graph& graph, double temperature);

  // Less the least unary cost of each node, a good energy is within a quarter of this from 0. It is
  // the greatest double if nothing needs a stand-in.
  double cost = std::numeric_limits<double>::max();
  // Either makes `cost` or more with any positive partner.
  double weight = 0;
  double label_cost = 0;
  // The sum over the edges of the most that each can charge.
  double edge_size = 0;
};

}  // namespace kerf::inference
