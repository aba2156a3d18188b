// The general solver on a plain energy.
#pragma once

#include "nodes/maxflow/graph_cut.h"
#include "tests/nodes/maxflow/reference.h"

namespace kerf::maxflow {

// The terms must be whole numbers, and label 0 must cost nothing.
template <class Capacity>
FlowGraph<Capacity> graph_times(const PlainEnergy& plain, Capacity factor, Context& context) {
  FlowGraph<Capacity> graph{{std::ssize(plain.costs), context}, {std::ssize(plain.edges), context}};
  const auto scaled = [&](double size) { return static_cast<Capacity>(size) * factor; };
  for (Index v = 0; v < graph.supply.size(); ++v) graph.supply[v] = scaled(plain.costs[v][1]);
  for (Index e = 0; e < graph.edges.size(); ++e) {
    const auto [from, to, along, against] = plain.edges[e];
    graph.edges[e] = {static_cast<int>(from), static_cast<int>(to), scaled(along), scaled(against)};
  }
  return graph;
}

template <class Capacity>
Labelling cut_times(const PlainEnergy& plain, Capacity factor, Context& context) {
  const Buffer<bool> cut = cut_graph(graph_times(plain, factor, context), context);
  Labelling labels(cut.begin(), cut.end());
  return labels;
}

}  // namespace kerf::maxflow
