// Augmenting paths from two search trees that are kept and mended (Boykov and Kolmogorov 2004).
//
// Between a few seeds, little flow may decide the cut. Then nothing is quicker: the network is laid
// in one pass, and an orphan takes any parent, which leaves its descendants alone. But the paths
// may be many and long, so the search gives up after a time that is linear in the graph's size.
#pragma once

#include "nodes/maxflow/flow_graph.h"
#include "nodes/maxflow/tree_nodes.h"

namespace kerf::maxflow {

template <class Capacity>
class SearchTrees {
 public:
  // It gives up after `patience` steps for each node and arc.
  SearchTrees(const FlowGraph<Capacity>& graph, int patience, Context& context)
      : supply_(graph.supply.size(), context),
        nodes_(graph.supply.size(), context),
        arcs_(2 * graph.edges.size(), context),
        sources_(nodes_.size(), context),
        sinks_(nodes_.size(), context),
        credit_(std::min<Index>(patience * (nodes_.size() + arcs_.size()), INT32_MAX)),
        context_(context) {
    for (std::int32_t v = 0; v < nodes_.size(); ++v) {
      nodes_[v] = {};
      supply_[v] = graph.supply[v];
      if (supply_[v] == 0) continue;
      nodes_[v].side = supply_[v] > 0 ? of_source : of_sink;
      activate(v);
    }
    std::int32_t a = 0;
    for (const auto [from, to, forward, backward] : graph.edges) {
      arcs_[a] = {to, std::exchange(nodes_[from].first, a), forward};
      arcs_[a + 1] = {from, std::exchange(nodes_[to].first, a + 1), backward};
      a += 2;
    }
  }

  // Returns false if it gives up. The sink's tree is the answer, so the other need not be complete.
  bool solve() {
    while (!sinks_.empty() && credit_ > 0) {
      grow<of_source>(sources_);
      grow<of_sink>(sinks_);
    }
    return credit_ > 0;
  }

  Buffer<bool> sink_side() const {
    Buffer<bool> side(nodes_.size(), context_);
    std::ranges::transform(nodes_, side.data(), [](const Node& of) { return of.side == of_sink; });
    return side;
  }

  FlowGraph<Capacity> residual() const {
    FlowGraph<Capacity> graph{supply_, {arcs_.size() / 2, context_}};
    for (Index a = 0; a < arcs_.size(); a += 2) {
      graph.edges[a / 2] = {arcs_[a + 1].head, arcs_[a].head, arcs_[a].room, arcs_[a + 1].room};
    }
    return graph;
  }

 private:
  static constexpr std::int32_t none = -1;

  // Arcs a and a ^ 1 are the two directions of an edge.
  struct Arc {
    std::int32_t head;
    std::int32_t next;  // From the same node.
    Capacity room;
  };

  struct Node {
    std::int32_t first = none;     // Of its arcs.
    std::int32_t parent = rooted;  // Or `orphaned`.
    std::int32_t arc = none;       // From the parent.
    std::int32_t depth = 0;        // It was true after `dated` paths.
    std::int32_t dated = 0;
    std::int16_t side = 0;  // 0 outside both trees.
    bool active = false;
  };

  // Of the arcs a and a ^ 1, the one that flow takes if a leads from a parent to its child.
  template <int side>
  static std::int32_t used(std::int32_t a) {
    return side == of_source ? a : a ^ 1;
  }

  void carry(std::int32_t a, Capacity amount) {
    arcs_[a].room -= amount;
    arcs_[a ^ 1].room += amount;
  }

  void activate(std::int32_t v) {
    if (!std::exchange(nodes_[v].active, true)) (nodes_[v].side > 0 ? sources_ : sinks_).add(v);
  }

  // By one level.
  template <int side>
  void grow(NodeList& active) {
    const Index end = active.size();
    Node* const nodes = nodes_.data();
    const Arc* const arcs = arcs_.data();
    Index steps = 0;
    for (Index i = 0; i < end; ++i) {
      if (i + 12 < active.size()) {
        __builtin_prefetch(nodes + active[i + 12]);
        __builtin_prefetch(arcs + std::max(nodes[active[i + 6]].first, 0));
      }
      const std::int32_t v = active[i];
      Node& node = nodes[v];
      if (node.side != side) continue;
      node.active = false;
      for (std::int32_t a = node.first; a != none; ++steps) {
        Node& next = nodes[arcs[a].head];
        if (next.side != side && arcs[used<side>(a)].room != 0) {
          if (next.side != 0) {
            augment(used<side>(a));
            if (credit_ <= 0) return;
            if (node.side != side) break;
            continue;
          }
          next.parent = v;
          next.arc = a;
          next.side = side;
          next.active = true;
          active.add(arcs[a].head);
        }
        a = arcs[a].next;
      }
    }
    active.drop_first(end);
    credit_ -= steps;
  }

  [[gnu::noinline]] void augment(std::int32_t bridge) {
    const std::int32_t tail = arcs_[bridge ^ 1].head;
    const std::int32_t head = arcs_[bridge].head;
    const Capacity amount = limit<of_sink>(head, limit<of_source>(tail, arcs_[bridge].room));
    if (++now_ % 256 == 0) context_.stop_if_cancelled();
    carry(bridge, amount);
    send<of_source>(tail, amount);
    send<of_sink>(head, amount);
  }

  // How much of `amount` can pass between a node and its root.
  template <int side>
  Capacity limit(std::int32_t v, Capacity amount) {
    Index steps = 1;
    for (; nodes_[v].parent != rooted; v = nodes_[v].parent, ++steps) {
      amount = std::min(amount, arcs_[used<side>(nodes_[v].arc)].room);
    }
    credit_ -= steps;
    return std::min(amount, side * supply_[v]);
  }

  // Between a node and its root. Then it mends the tree.
  template <int side>
  void send(std::int32_t v, Capacity amount) {
    for (std::int32_t parent; (parent = nodes_[v].parent) != rooted; v = parent) {
      const std::int32_t a = used<side>(nodes_[v].arc);
      carry(a, amount);
      if (arcs_[a].room == 0) orphan(v);
    }
    supply_[v] -= side * amount;
    if (supply_[v] == 0) orphan(v);
    std::ranges::reverse(orphans_);  // Those nearest the root may save the others.
    const Index many = nodes_.size() / 8;
    Index lost = 0;
    for (std::size_t next = 0; next != orphans_.size() && lost <= many;) {
      lost += !adopt<side>(orphans_[next++]);
    }
    orphans_.clear();
    if (lost > many) cut_back<side>();
  }

  // To the roots. A tree that loses much mostly loses all, and that is slow a node at a time.
  template <int side>
  void cut_back() {
    for (std::int32_t v = 0; v < nodes_.size(); ++v) {
      if (nodes_[v].side != side) continue;
      if (nodes_[v].parent == rooted) {
        activate(v);
      } else {
        nodes_[v].side = 0;
      }
    }
  }

  void orphan(std::int32_t v) {
    nodes_[v].parent = orphaned;
    orphans_.push_back(v);
  }

  // The true depth of a node, or `none` if its way to a root passes an orphan.
  [[gnu::always_inline]] std::int32_t depth_of(std::int32_t start, Index& steps) {
    Node* const nodes = nodes_.data();
    const std::int32_t now = now_;
    std::int32_t depth = 0;
    std::int32_t v = start;
    for (; nodes[v].parent >= 0 && nodes[v].dated != now; v = nodes[v].parent) ++depth;
    steps += depth;
    if (nodes[v].parent == orphaned) return none;
    depth += nodes[v].depth;
    for (std::int32_t below = depth; start != v; start = nodes[start].parent) {
      nodes[start].depth = below--;
      nodes[start].dated = now;
    }
    nodes[v].dated = now;
    return depth;
  }

  // Finds an orphan the parent that is nearest to a root, or else takes it out of the tree.
  template <int side>
  [[gnu::always_inline]] bool adopt(std::int32_t v) {
    Node* const nodes = nodes_.data();
    const Arc* const arcs = arcs_.data();
    Node& node = nodes[v];
    std::int32_t best = none;
    std::int32_t least = INT32_MAX;
    Index steps = 0;
    for (std::int32_t a = node.first; a != none; a = arcs[a].next, ++steps) {
      const Node& other = nodes[arcs[a].head];
      if (other.side != side || other.parent == v || other.parent == orphaned ||
          arcs[used<side>(a ^ 1)].room == 0)
        continue;
      const std::int32_t depth = depth_of(arcs[a].head, steps);
      if (depth == none || depth >= least) continue;
      least = depth;
      best = a;
    }
    credit_ -= steps;
    if (best != none) {
      node = {node.first, arcs[best].head, best ^ 1, least + 1, now_, side, node.active};
      return true;
    }
    node.side = 0;
    for (std::int32_t a = node.first; a != none; a = arcs[a].next) {
      const Node& other = nodes[arcs[a].head];
      if (other.side != side) continue;
      if (!other.active && arcs[used<side>(a ^ 1)].room != 0) activate(arcs[a].head);
      if (other.parent == v) orphan(arcs[a].head);
    }
    return false;
  }

  Buffer<Capacity> supply_;
  Buffer<Node> nodes_;
  Buffer<Arc> arcs_;
  NodeList sources_;  // The active nodes, from which a tree may yet grow.
  NodeList sinks_;
  std::vector<std::int32_t> orphans_;
  Index credit_;          // In steps along arcs.
  std::int32_t now_ = 0;  // The paths so far.
  Context& context_;
};

}  // namespace kerf::maxflow
