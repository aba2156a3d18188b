#include "nodes/inference/messages/stand_ins.h"

#include <algorithm>
#include <cmath>

namespace kerf::inference {
namespace {

// The sizes of the finite numbers other than 0.
struct SizeRange {
  void cover(double number) {
    infinite |= std::isinf(number);
    if (std::isinf(number) || number == 0) return;
    least = std::min(least, std::abs(number));
    greatest = std::max(greatest, std::abs(number));
  }

  double least = HUGE_VAL;
  double greatest = 0;
  bool infinite = false;
};

SizeRange sizes_in_table(const energy::Graph& graph, Index table) {
  SizeRange sizes;
  const bool potts = graph.costs().kind() == energy::LabelCosts::Kind::potts;
  for (int a = 0; a < (potts ? 1 : graph.labels()); ++a) {
    for (int b = 0; b < graph.labels(); ++b) sizes.cover(graph.costs()(a, b, table));
  }
  return sizes;
}

// The sum over the nodes of how far their finite unary costs spread.
double unary_spread(const energy::Graph& graph) {
  double sum = 0;
  for (Index p = 0; p < graph.nodes(); ++p) {
    const double least = std::ranges::min(graph.unary(p));
    SizeRange gaps;
    for (const double unary : graph.unary(p)) {
      if (unary < HUGE_VAL) gaps.cover(unary - least);
    }
    sum += gaps.greatest;
  }
  return sum;
}

// Whether all nodes may take one label at no cost to the edges, and no edge charges less than that.
bool has_free_label(const energy::Graph& graph) {
  if (graph.costs().least() < 0) return false;
  for (int label = 0; label < graph.labels(); ++label) {
    bool free = std::ranges::all_of(graph.edges(), [&](const energy::Edge& edge) {
      return edge.weight > 0 && graph.cost(edge, label, label) == 0;
    });
    for (Index p = 0; free && p < graph.nodes(); ++p) free = graph.unary(p)[label] < HUGE_VAL;
    if (free) return true;
  }
  return false;
}

}  // namespace

StandIns::StandIns(const energy::Graph& graph, double temperature) {
  const double entropy = static_cast<double>(graph.nodes()) * std::log(graph.labels());
  const double spread = unary_spread(graph) + temperature * (entropy + 100);
  // With a free label, no good labelling pays anything like this for an edge.
  const double vast = 0x1p12 * spread;
  const bool shared = graph.costs().kind() != energy::LabelCosts::Kind::tables;
  SizeRange table = shared ? sizes_in_table(graph, 0) : SizeRange();
  SizeRange weights;
  double hard_edges = 0;
  double size_up_to_vast = 0;
  for (const energy::Edge& edge : graph.edges()) {
    if (!shared) table = sizes_in_table(graph, edge.table);
    weights.cover(edge.weight);
    const double size = std::isinf(edge.weight) ? 0 : std::abs(edge.weight) * table.greatest;
    if (std::isinf(edge.weight) || table.infinite) ++hard_edges;
    edge_size += size;
    size_up_to_vast += std::min(size, vast);
  }
  if (vast > 0 && edge_size > 0x1p12 * vast && has_free_label(graph)) {
    cost = vast;
    edge_size = size_up_to_vast;
  } else if (hard_edges > 0) {
    cost = edge_size + spread > 0 ? 4 * (edge_size + spread) : 1;
  } else {
    return;
  }
  weight = cost / std::min(table.least, 1.0);
  label_cost = cost / std::min(weights.least, weight);
  edge_size += hard_edges * cost;
}

}  // namespace kerf::inference
