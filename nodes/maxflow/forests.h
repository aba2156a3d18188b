// The two forests of the incremental search, and their repair when an arc or a root runs dry.
//
// A node's depth is greater than its parent's, and at most `gap` greater than that of any node that
// could be its parent. New levels lie a whole gap apart. So an orphan can move under a neighbour of
// its own level, and a little deeper, without disturbing its descendants; with exact distances, all
// of them would have to move.
#pragma once

#include "nodes/maxflow/arc_network.h"
#include "nodes/maxflow/tree_nodes.h"

namespace kerf::maxflow {

// The residual of an arc whose head is, or would be, the child of its tail in that forest.
template <int side, class Flow>
Flow to_child(const Arc<Flow>& arc) {
  return side > 0 ? arc.out : arc.in;
}

template <class Flow>
class Forests {
 public:
  // A root has an excess of its forest's sign. Another node has one only while it waits to drain.
  struct Node {
    Flow excess;
    std::int32_t label;   // The depth in a forest times its sign, or 0 outside both.
    std::int32_t parent;  // Or `rooted`, or `orphaned`.
    std::int32_t arc;     // To the parent.
  };

  // The deepest level of a forest. Only there can a residual arc lead out of it unseen.
  struct Front {
    NodeList waiting;
    std::int32_t depth = 1;
    Index work = 0;  // Levels and adoptions. The forest that has cost less grows next.
  };

  Forests(const ArcNetwork<Flow>& network, Context& context)
      : arcs(network.arcs.data()),
        first(network.first.data()),
        nodes(network.first.size() - 1, context),
        gap(std::clamp<Index>(max_graph_size / 2 / network.first.size(), 1, 8)),
        sources{{nodes.size(), context}},
        sinks{{nodes.size(), context}} {
    for (std::int32_t v = 0; v < nodes.size(); ++v) {
      const Flow excess = network.excess[v];
      nodes[v] = {excess, (excess > 0) - (excess < 0), rooted, first[v]};
      sources.waiting.add_if(excess > 0, v);
      sinks.waiting.add_if(excess < 0, v);
    }
  }

  Front& front(int side) { return side > 0 ? sources : sinks; }

  void push(Node& tail, Arc<Flow>& arc, Flow amount) {
    Arc<Flow>& sister = arcs[arc.sister];
    sister.in = arc.out -= amount;
    sister.out = arc.in += amount;
    tail.excess -= amount;
    nodes[arc.head].excess += amount;
  }

  // Passes an excess of the other forest's sign towards the root, or to one that waits to drain.
  template <int side>
  void drain(std::int32_t v) {
    while (nodes[v].parent >= 0) {
      Node& node = nodes[v];
      Arc<Flow>& arc = arcs[node.arc];
      const std::int32_t parent = node.parent;
      const bool joins = side == of_sink && nodes[parent].excess > 0;
      push(node, arc, -side * std::min<Flow>(-side * node.excess, to_child<-side>(arc)));
      if (to_child<-side>(arc) == 0) orphan(v);
      if (joins) return;
      v = parent;
    }
    if (nodes[v].parent == rooted && side * nodes[v].excess <= 0) orphan(v);
  }

  // Drains the `loaded` nodes, and finds each orphan a parent or takes it out of the forest.
  template <int side>
  void repair() {
    do {
      for (const std::int32_t v : loaded) {
        if (nodes[v].label < 0 && nodes[v].excess > 0) drain<of_sink>(v);
      }
      loaded.clear();
      const std::size_t few = 256 + 2 * orphans_.size();
      for (std::size_t i = 0; i != orphans_.size(); ++i) adopt<side>(orphans_[i], i < few);
      orphans_.clear();
      if (!lost_.empty()) resettle<side>();
    } while (!loaded.empty());
  }

  Arc<Flow>* const arcs;
  const std::int32_t* const first;
  const Buffer<Node> nodes;
  const std::int32_t gap;  // Smaller in a graph so large that depths could overflow.
  Front sources;
  Front sinks;
  std::vector<std::int32_t> loaded;  // Nodes of the sink's forest with an excess to drain.

 private:
  // An arc to a possible parent in the lower half, and that parent's depth less 1 in the upper.
  // The least is the best, and one that is no use is deeper than any front.
  using Offer = std::uint64_t;
  static Index depth_of(Offer offer) { return static_cast<Index>(offer >> 32) + 1; }
  static std::int32_t arc_of(Offer offer) { return static_cast<std::int32_t>(offer); }

  void orphan(std::int32_t v) {
    nodes[v].parent = orphaned;
    orphans_.push_back(v);
  }

  template <int side>
  Offer best_offer(std::int32_t v) const {
    const auto offer = [&](std::uint32_t a) {
      const std::int32_t above = side * nodes[arcs[a].head].label - 1;
      return static_cast<Offer>(above | -(to_child<-side>(arcs[a]) == 0)) << 32 | a;
    };
    // A hub goes on from its last parent, or it would be read whole for each of its arcs.
    constexpr std::int32_t hub = 32;
    const std::int32_t end = first[v + 1];
    if (const Index depth = side * nodes[v].label; end - first[v] >= hub && depth > 1) {
      for (std::int32_t a = nodes[v].arc; a < end; ++a) {
        if (depth_of(offer(a)) < depth) return offer(a);
      }
    }
    Offer best = UINT64_MAX;
    for (std::int32_t a = first[v]; a < end; ++a) best = std::min(best, offer(a));
    return best;
  }

  // Orphans that are cut off would lean on each other all the way down to the front. So only the
  // first few `may_sink`. Any others that cannot stay at their depth are lost, until `resettle`.
  template <int side>
  void adopt(std::int32_t v, bool may_sink) {
    Front& own = front(side);
    ++own.work;
    const Offer best = best_offer<side>(v);
    if (depth_of(best) < side * nodes[v].label) {
      return attach<side>(v, side * nodes[v].label, arc_of(best));
    }
    const bool has_parent = depth_of(best) < own.depth;
    const Index depth = may_sink && has_parent ? depth_of(best) + 1 : INT32_MAX;
    for (std::int32_t a = first[v], end = first[v + 1]; a < end; ++a) {
      const Node& other = nodes[arcs[a].head];
      if (other.parent == v && side * other.label <= depth) orphan(arcs[a].head);
    }
    if (!has_parent && lost_.empty()) return leave(v);
    if (depth == INT32_MAX) {
      nodes[v].label = 0;
      return lost_.push_back(v);
    }
    attach<side>(v, depth, arc_of(best));
    if (depth == own.depth) own.waiting.add(v);
  }

  template <int side>
  void attach(std::int32_t v, Index depth, std::int32_t arc) {
    Node& node = nodes[v];
    node = {node.excess, side * static_cast<std::int32_t>(depth), arcs[arc].head, arc};
    if (side == of_sink && node.excess > 0) loaded.push_back(v);
  }

  // One breadth-first search through the lost nodes, from the rest of the forest.
  template <int side>
  [[gnu::noinline]] void resettle() {
    Front& own = front(side);
    std::vector<Offer> offers;
    for (const std::int32_t v : lost_) {
      if (const Offer best = best_offer<side>(v); depth_of(best) < own.depth)
        offers.push_back(best);
    }
    std::ranges::sort(offers, std::greater());
    std::vector<std::int32_t>& found = orphans_;
    const auto take = [&](std::int32_t v, Index above, std::int32_t arc) {
      if (nodes[v].parent != orphaned) return;
      attach<side>(v, std::min<Index>(above + gap, own.depth), arc);
      above + gap < own.depth ? found.push_back(v) : own.waiting.add(v);
    };
    for (std::size_t next = 0; next != found.size() || !offers.empty();) {
      const Index depth = next != found.size() ? side * nodes[found[next]].label : own.depth;
      if (!offers.empty() && depth_of(offers.back()) <= depth) {
        const std::int32_t arc = arc_of(offers.back());
        take(arcs[arcs[arc].sister].head, depth_of(offers.back()), arc);
        offers.pop_back();
        continue;
      }
      const std::int32_t v = found[next++];
      for (std::int32_t a = first[v], end = first[v + 1]; a < end; ++a) {
        if (to_child<side>(arcs[a]) != 0) take(arcs[a].head, depth, arcs[a].sister);
      }
    }
    for (const std::int32_t v : lost_) {
      if (nodes[v].parent == orphaned) leave(v);
    }
    lost_.clear();
    found.clear();
  }

  // An excess that is cut off from the sink's forest starts a tree in the source's.
  void leave(std::int32_t v) {
    Node& node = nodes[v];
    node = {node.excess, node.excess > 0 ? sources.depth : 0, rooted, first[v]};
    if (node.excess > 0) sources.waiting.add(v);
  }

  std::vector<std::int32_t> orphans_;
  std::vector<std::int32_t> lost_;
};

}  // namespace kerf::maxflow
