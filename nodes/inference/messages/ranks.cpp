#include "nodes/inference/messages/ranks.h"

namespace kerf::inference {

Ranks rank_nodes(const energy::Graph& graph) {
  std::vector<std::int32_t> ranks(graph.nodes(), -1);
  std::vector<std::int32_t> pending;
  Index trees = 0;
  const bool sparse = std::ssize(graph.edges()) < graph.nodes();
  for (std::int32_t root = 0; sparse && root < graph.nodes(); ++root) {
    if (ranks[root] >= 0) continue;
    ++trees;
    ranks[root] = 0;
    for (pending.push_back(root); !pending.empty();) {
      const std::int32_t p = pending.back();
      pending.pop_back();
      for (const energy::Arc& arc : graph.arcs(p)) {
        if (ranks[arc.to] >= 0) continue;
        ranks[arc.to] = ranks[p] + 1;
        pending.push_back(arc.to);
      }
    }
  }
  if (sparse && std::ssize(graph.edges()) + trees == graph.nodes()) return {std::move(ranks), true};

  for (Index p = 0; p < graph.nodes(); ++p) {
    ranks[p] = 0;
    for (const energy::Arc& arc : graph.arcs(p)) {
      if (arc.to < p) ranks[p] = std::max(ranks[p], ranks[arc.to] + 1);
    }
  }
  return {std::move(ranks), false};
}

}  // namespace kerf::inference
