#include "nodes/inference/moves/offers.h"

#include <algorithm>
#include <cmath>

namespace kerf::inference {

Offers::Offers(const energy::Graph& graph, const Buffer<std::int32_t>& labels, Context& context)
    : graph_(graph),
      labels_(labels),
      offers_(graph.nodes(), context),
      places_(graph.nodes(), context),
      nodes_(graph.nodes(), context) {
  std::ranges::copy(labels_, offers_.begin());
}

void Offers::clear() {
  for (const std::int32_t p : nodes()) withdraw(p);
  count_ = 0;
}

Index Offers::inner_edges() const {
  Index count = 0;
  for (const std::int32_t p : nodes()) {
    for (const energy::Arc& arc : graph_.arcs(p)) count += has(arc.to) ? 1 : 0;
  }
  return count / 2;
}

bool Offers::may_gain() const {
  return std::ranges::any_of(nodes(), [&](std::int32_t p) {
    double change = unary_change(p);
    for (const energy::Arc& arc : graph_.arcs(p)) {
      const auto [neither, other, alone, both] = table_of(p, arc);
      change += has(arc.to) ? std::min(alone - neither, (both - neither) / 2) : alone - neither;
    }
    return !(change >= 0);  // NaN comes of a broken hard constraint.
  });
}

bool Offers::gain() const {
  Index broken = 0;
  double change = 0;
  for (const std::int32_t p : nodes()) change += unary_change(p);
  for_edges([&](std::int32_t p, const energy::Arc& arc) {
    const double before = graph_.cost(arc, labels_[p], labels_[arc.to]);
    const double after = graph_.cost(arc, offers_[p], offers_[arc.to]);
    broken += Index{after == HUGE_VAL} - Index{before == HUGE_VAL};
    change += (after < HUGE_VAL ? after : 0) - (before < HUGE_VAL ? before : 0);
  });
  return broken < 0 || (broken == 0 && change < 0);
}

}  // namespace kerf::inference
