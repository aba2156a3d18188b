#include "nodes/inference/moves/plain_cut.h"

#include <algorithm>
#include <cmath>

#include "nodes/maxflow/graph_cut.h"

namespace kerf::inference {

PlainCut::PlainCut(const energy::Energy& energy, Context& context) {
  const energy::Graph& graph = energy.graph(context);
  for (Index p = 0; p < graph.nodes(); ++p) {
    double weights = 0;
    for (const energy::Arc& arc : graph.arcs(p))
      weights += std::abs(graph.edges()[arc.edge].weight);
    load_ = std::max(load_, weights);
  }
  load_ *= 2 * (graph.costs().greatest() - graph.costs().least());
  if (std::max(graph.nodes(), std::ssize(graph.edges())) > maxflow::max_graph_size) return;
  const double usual =
      std::min(energy.typical_weight() * energy.costs().slope(), energy.greatest_unary());
  if (energy.whole() && load_ < 0x1p48) {
    scale_ = 2;
  } else if (energy.costs().is_formula() && load_ > 0x1p-900 && load_ < 0x1p20 * usual) {
    scale_ = std::ldexp(1, 58 - std::ilogb(load_));
  }
}

// An edge's table is  neither + a x_p + b x_q + link [x_p != x_q].
std::optional<Buffer<bool>> PlainCut::takers(const Offers& offers, Context& context) const {
  if (scale_ == 0) return {};
  const Index count = std::ssize(offers.nodes());
  const Buffer<double> gaps(count, context);
  std::ranges::transform(offers.nodes(), gaps.data(),
                         [&](std::int32_t p) { return offers.unary_change(p); });
  const maxflow::FlowGraph<std::int64_t> graph{{count, context}, {offers.inner_edges(), context}};
  maxflow::FlowEdge<std::int64_t>* edge = graph.edges.data();
  bool submodular = true;
  offers.for_edges([&](std::int32_t p, const energy::Arc& arc) {
    const auto [neither, other, alone, both] = offers.table_of(p, arc);
    const double link = ((other - neither) + (alone - both)) / 2;
    submodular = submodular && link >= -0x1p-50 * std::abs(neither);
    gaps[offers.place(p)] += alone - neither - link;
    if (!offers.has(arc.to)) return;
    gaps[offers.place(arc.to)] += other - neither - link;
    const auto capacity = static_cast<std::int64_t>(std::max(link, 0.0) * scale_);
    *edge++ = {offers.place(p), offers.place(arc.to), capacity, capacity};
  });
  if (!submodular) return {};
  std::ranges::transform(gaps, graph.supply.data(), [&](double gap) {
    return static_cast<std::int64_t>(std::clamp(gap, -load_ - 1 / scale_, load_ + 1 / scale_) *
                                     scale_);
  });
  return maxflow::cut_graph(graph, context);
}

}  // namespace kerf::inference
