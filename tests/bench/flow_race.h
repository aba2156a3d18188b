// Times the general max-flow and Boykov-Kolmogorov, each from the same list of edges to the cut.
#pragma once

#include <maxflow.h>

#include "nodes/maxflow/binary_cut.h"
#include "nodes/maxflow/graph_cut.h"
#include "runner/stopwatch.h"
#include "tests/nodes/maxflow/reference.h"

namespace kerf::bench {

using maxflow::BinaryEnergy;
using maxflow::PlainEnergy;
using EdgeList = maxflow::FlowGraph<std::int64_t>;

// In floats, in which it is a little faster than in doubles or integers.
inline maxflow::Labelling cut_by_bk(const EdgeList& list) {
  using Graph = ::maxflow::Graph<float, float, float>;
  const int nodes = static_cast<int>(list.supply.size());
  Graph graph(nodes, static_cast<int>(list.edges.size()));
  graph.add_node(nodes);
  for (int v = 0; v < nodes; ++v) {
    const auto supply = static_cast<float>(list.supply[v]);
    graph.add_tweights(v, std::max(supply, 0.0F), std::max(-supply, 0.0F));
  }
  for (const auto [from, to, forward, backward] : list.edges) {
    graph.add_edge(from, to, static_cast<float>(forward), static_cast<float>(backward));
  }
  graph.maxflow();
  maxflow::Labelling cut(nodes);
  for (int v = 0; v < nodes; ++v) cut[v] = graph.what_segment(v) == Graph::SINK;
  return cut;
}

inline EdgeList listed(const BinaryEnergy& energy, Context& context) {
  return std::get<EdgeList>(graph_of(energy, context).graph);
}

struct Race {
  double kerf = 0;  // The best of three.
  double bk = 0;

  // Small graphs come all at once, or the processor would learn their branches by heart.
  std::vector<Buffer<bool>> run(const std::vector<EdgeList>& lists, Context& context) {
    std::vector<Buffer<bool>> cuts(lists.size());
    double best = INFINITY;
    for (int attempt = 0; attempt < 3; ++attempt) {
      const Stopwatch watch;
      for (std::size_t i = 0; i < lists.size(); ++i) cuts[i] = cut_graph(lists[i], context);
      best = std::min(best, watch.elapsed());
    }
    kerf += best;
    // A short run is repeated too, or its page faults would count for the peer alone.
    std::vector<maxflow::Labelling> peer(lists.size());
    best = INFINITY;
    for (int attempt = 0; attempt < 3 && (attempt == 0 || best < 0.5); ++attempt) {
      const Stopwatch watch;
      std::ranges::transform(lists, peer.begin(), cut_by_bk);
      best = std::min(best, watch.elapsed());
    }
    bk += best;
    if (!std::ranges::equal(cuts, peer, std::ranges::equal)) {
      throw Error("kerf's cut is not Boykov-Kolmogorov's.");
    }
    return cuts;
  }
};

// In whole numbers that floats hold, so that both solvers must find the very same cut.
inline EdgeList in_units(const PlainEnergy& plain, double unit, Context& context) {
  BinaryEnergy energy(std::ssize(plain.costs), std::ssize(plain.edges), context);
  for (Index p = 0; p < energy.variables(); ++p) {
    energy.add_unary(p, std::round(plain.costs[p][0] / unit), std::round(plain.costs[p][1] / unit));
  }
  for (const auto [from, to, along, against] : plain.edges) {
    energy.add_table(from, to, {0, std::round(along / unit), std::round(against / unit), 0});
  }
  return listed(energy, context);
}

}  // namespace kerf::bench
