#include "nodes/inference/termwise_bound.h"

#include <algorithm>
#include <cmath>

namespace kerf::inference {

double termwise_bound(const Energy& energy, Context& context) {
  if (energy.costs().is_formula() && energy.least_weight() >= 0) {
    return Energy(energy.unary(), nullptr, context)
        .evaluate(starting_labels(energy, {}, context), context);
  }
  const energy::Graph& graph = energy.graph(context);
  const int labels = graph.labels();
  double sum = 0;
  for (Index p = 0; p < graph.nodes(); ++p) sum += std::ranges::min(graph.unary(p));
  Index table = -1;
  double least = 0;
  double greatest = 0;
  for (const energy::Edge& edge : graph.edges()) {
    if (std::exchange(table, edge.table) != edge.table) {
      least = HUGE_VAL;
      greatest = -HUGE_VAL;
      for (int i = 0; i < labels * labels; ++i) {
        const double cost = graph.costs()(i / labels, i % labels, table);
        least = std::min(least, cost);
        greatest = std::max(greatest, cost);
      }
    }
    sum += energy::weighted(edge.weight, edge.weight > 0 ? least : greatest);
  }
  return sum;
}

}  // namespace kerf::inference
