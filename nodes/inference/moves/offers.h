// The labels that a move offers to some nodes of a graph, and what taking them would cost.
#pragma once

#include "nodes/energy/graph.h"

namespace kerf::inference {

class Offers {
 public:
  // It shares `labels`, in which a node may take its offer.
  Offers(const energy::Graph& graph, const Buffer<std::int32_t>& labels, Context& context);

  // Does nothing if the node has that label or may not have it.
  void make(std::int32_t p, int label) {
    if (label == labels_[p] || graph_.unary(p)[label] == HUGE_VAL) return;
    offers_[p] = label;
    places_[p] = static_cast<std::int32_t>(count_);
    nodes_[count_++] = p;
  }
  // The node stays among nodes().
  void withdraw(Index p) { offers_[p] = labels_[p]; }
  void clear();

  std::span<const std::int32_t> nodes() const { return {nodes_.data(), nodes_.data() + count_}; }
  std::int32_t place(Index p) const { return places_[p]; }  // Among nodes().
  bool has(Index p) const { return offers_[p] != labels_[p]; }
  int label(Index p) const { return offers_[p]; }  // Without an offer, its own.

  double unary_change(Index p) const {
    return graph_.unary(p)[offers_[p]] - graph_.unary(p)[labels_[p]];
  }
  // What an edge costs if neither end takes its offer, the other alone, p alone, and both.
  std::array<double, 4> table_of(std::int32_t p, const energy::Arc& arc) const {
    const int kept = labels_[arc.to];
    const int offered = offers_[arc.to];
    const double neither = graph_.cost(arc, labels_[p], kept);
    const double alone = graph_.cost(arc, offers_[p], kept);
    if (offered == kept) return {neither, neither, alone, alone};
    return {neither, graph_.cost(arc, labels_[p], offered), alone,
            graph_.cost(arc, offers_[p], offered)};
  }

  // Calls `body(p, arc)` once for each edge that has an end with an offer.
  template <class Body>
  void for_edges(const Body& body) const {
    for (const std::int32_t p : nodes()) {
      if (!has(p)) continue;
      for (const energy::Arc& arc : graph_.arcs(p)) {
        if (arc.outgoing || !has(arc.to)) body(p, arc);
      }
    }
  }

  // How many edges have an offer at both ends.
  Index inner_edges() const;
  // False if no node gains even when its neighbours do what suits it, and share what they save.
  bool may_gain() const;
  // Whether taking all the offers breaks fewer hard constraints, or as many and costs less.
  bool gain() const;

 private:
  const energy::Graph& graph_;
  Buffer<std::int32_t> labels_;
  Buffer<std::int32_t> offers_;
  Buffer<std::int32_t> places_;
  Buffer<std::int32_t> nodes_;
  Index count_ = 0;
};

}  // namespace kerf::inference
