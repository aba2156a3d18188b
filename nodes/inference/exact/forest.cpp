#include "nodes/inference/exact/forest.h"

#include <algorithm>
#include <cmath>

namespace kerf::inference {
namespace {

struct Descent {
  std::int32_t node;
  std::int32_t parent;     // -1 for a root.
  const energy::Arc* arc;  // From the parent.
};

// Each node after its parent, or nothing if there is a cycle.
std::optional<Buffer<Descent>> descents_of(const energy::Graph& graph, Context& context) {
  const Buffer<Descent> order(graph.nodes(), context);
  const Buffer<bool> seen(graph.nodes(), context);
  std::ranges::fill(seen, false);
  Index end = 0;
  for (std::int32_t root = 0; root < graph.nodes(); ++root) {
    if (std::exchange(seen[root], true)) continue;
    order[end] = {root, -1, nullptr};
    for (Index next = end++; next < end; ++next) {
      for (const energy::Arc& arc : graph.arcs(order[next].node)) {
        if (arc.to == order[next].parent) continue;
        if (std::exchange(seen[arc.to], true)) return {};
        order[end++] = {arc.to, order[next].node, &arc};
      }
    }
  }
  return order;
}

// Adds to each of the parent's costs the least that the child's subtree, `below`, can do with it,
// less a constant.
void pass_to_parent(const energy::Graph& graph, const energy::Arc& arc, const double* below,
                    double* above) {
  const int labels = graph.labels();
  const energy::LabelCosts& costs = graph.costs();
  const double weight = graph.edges()[arc.edge].weight;
  const bool rising = weight > 0 && costs.is_formula();
  const auto best = static_cast<int>(std::min_element(below, below + labels) - below);
  const double base = below[best] < HUGE_VAL ? below[best] : 0;
  for (int a = 0; a < labels; ++a) {
    double least = below[best] - base + graph.cost(arc, a, best);
    for (int b = 0; !rising && b < labels; ++b) {
      least = std::min(least, below[b] - base + graph.cost(arc, a, b));
    }
    // Where the cost rises with the distance, farther labels soon cannot compete.
    for (int steps = 0; rising && steps < labels; ++steps) {
      const double cost = energy::weighted(weight, costs(0, steps));
      if (cost >= least) break;
      if (a >= steps) least = std::min(least, below[a - steps] - base + cost);
      if (a + steps < labels) least = std::min(least, below[a + steps] - base + cost);
    }
    above[a] += least;
  }
}

}  // namespace

std::optional<Labels> solve_forest(const Energy& energy, Context& context) {
  // A picture's edges are too many, and counting them takes no graph.
  if (energy.fits_planes() && energy.ordinary_weights() >= energy.grid().size()) return {};
  const energy::Graph& graph = energy.graph(context);
  const auto order = descents_of(graph, context);
  if (!order) return {};

  // The least cost of each node's subtree, for each of its labels, less a constant.
  const int labels = graph.labels();
  const Buffer<double> subtrees(graph.nodes() * labels, context);
  std::copy_n(graph.unary(0).data(), subtrees.size(), subtrees.data());
  for (Index i = graph.nodes() - 1; i >= 0; --i) {
    if (i % 1024 == 0) context.stop_if_cancelled();
    const auto [node, parent, arc] = (*order)[i];
    if (parent < 0) continue;
    pass_to_parent(graph, *arc, &subtrees[Index{node} * labels], &subtrees[Index{parent} * labels]);
  }

  const Buffer<std::int32_t> chosen(graph.nodes(), context);
  for (const auto [node, parent, arc] : *order) {
    double* costs = &subtrees[Index{node} * labels];
    for (int b = 0; parent >= 0 && b < labels; ++b) costs[b] += graph.cost(*arc, chosen[parent], b);
    chosen[node] = static_cast<std::int32_t>(std::min_element(costs, costs + labels) - costs);
  }
  return energy::on_grid(chosen, energy.grid(), context);
}

}  // namespace kerf::inference
