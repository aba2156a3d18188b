#include "nodes/maxflow/graph_cut.h"

#include <algorithm>

#include "nodes/maxflow/incremental_bfs.h"
#include "nodes/maxflow/search_trees.h"

namespace kerf::maxflow {
namespace {

// All that is done on the list of edges, before and after the search for paths:
//
// 1. The edges of nodes whose side is certain are saturated, which may settle their neighbours in
//    turn. Only the edges that stay open go into the network.
// 2. Each node hands its excess or deficit on along its edges, once down the list and once back up.
//    Most of them cancel on the way, at far less cost than that of finding paths.
template <class Capacity>
class EdgeListCut {
 public:
  EdgeListCut(const FlowGraph<Capacity>& graph, Capacity* flows, Context& context)
      : edges_(graph.edges),
        flows_(flows),
        nodes_(graph.supply.size(), context),
        open_(graph.edges.size(), context),
        handed_(graph.edges.size(), context) {
    Node* const nodes = nodes_.data();
    for (Index v = 0; v < nodes_.size(); ++v) {
      nodes[v] = {graph.supply[v], graph.supply[v], graph.supply[v], 0, 0};
    }
    for (const auto& [from, to, forward, backward] : graph.edges) {
      nodes[from].least -= forward;
      nodes[from].most += backward;
      nodes[to].least -= backward;
      nodes[to].most += forward;
    }
  }

  Buffer<bool> solve(Context& context) {
    list_edges_that_matter(context);
    close_or_hand_down();
    Index size = 0;
    Capacity widest = 0;
    for (const Node& node : nodes_) {
      const Capacity width = std::max<Capacity>(node.most, 0) - std::min<Capacity>(node.least, 0);
      size += node.degree != 0;
      widest |= node.degree != 0 ? width : 0;
    }
    const Buffer<bool> reached =
        widest <= INT32_MAX ? search<std::int32_t>(size, context) : search<Capacity>(size, context);
    Buffer<bool> sink_side(nodes_.size(), context);
    for (Index v = 0; v < nodes_.size(); ++v) {
      sink_side[v] = nodes_[v].degree != 0 ? reached[nodes_[v].place] : nodes_[v].most < 0;
    }
    return sink_side;
  }

 private:
  // Whatever flows along its open edges, a node's excess stays between `least` and `most`. So it is
  // on the source's side if the one is not negative, and on the sink's if the other is.
  struct Node {
    Capacity least;
    Capacity most;
    Capacity excess;
    std::int32_t degree;  // In open edges.
    std::int32_t place;   // In the network.
  };

  static void saturate(Node& tail, Node& head, Capacity along, Capacity against) {
    tail.most -= along + against;
    head.least += along + against;
    tail.excess -= along;
    head.excess += along;
  }

  // An edge between two certain nodes matters only for its flow.
  void list_edges_that_matter(Context& context) {
    const Buffer<std::uint8_t> matters(nodes_.size(), context);
    std::ranges::transform(nodes_, matters.data(), [all = flows_ != nullptr](const Node& node) {
      return all || (node.least & ~node.most) < 0;
    });
    Index kept = 0;
    for (std::int32_t e = 0, count = static_cast<std::int32_t>(edges_.size()); e < count; ++e) {
      open_[kept] = e;
      kept += matters[edges_[e].from] | matters[edges_[e].to];
    }
    open_count_ = kept;
  }

  void close_or_hand_down() {
    Node* const nodes = nodes_.data();
    Index kept = 0;
    for (const std::int32_t e : std::span(open_.data(), open_count_)) {
      Node& from = nodes[edges_[e].from];
      Node& to = nodes[edges_[e].to];
      const Capacity forward = edges_[e].forward;
      const Capacity backward = edges_[e].backward;
      if ((~from.least | to.most | ~to.least | from.most) >= 0) {
        const Capacity flow = std::min(std::max(from.excess, -backward), forward);
        from.excess -= flow;
        to.excess += flow;
        ++from.degree;
        ++to.degree;
        open_[kept] = e;
        handed_[kept++] = flow;
      } else if ((~from.least | to.most) < 0) {
        saturate(from, to, forward, backward);
        if (flows_ != nullptr) flows_[e] = forward;
      } else {
        saturate(to, from, backward, forward);
        if (flows_ != nullptr) flows_[e] = -backward;
      }
    }
    open_count_ = kept;
  }

  template <class Flow>
  Buffer<bool> search(Index size, Context& context) {
    const ArcNetwork<Flow> network{
        {size + 1, context}, {size + 1, context}, {2 * open_count_, context}};
    // Until the arcs are laid, `first` is where each node's arcs end.
    std::int32_t placed = 0;
    std::int32_t arcs = 0;
    for (Node& node : nodes_) {
      network.first[placed] = arcs += node.degree;
      network.excess[placed] = static_cast<Flow>(node.excess);
      node.place = placed;
      placed += node.degree != 0;
    }
    network.first[size] = arcs;
    for (Index i = open_count_; i-- > 0;) {
      const std::int32_t there = hand_back(edges_[open_[i]], handed_[i], network);
      if (flows_ != nullptr) flows_[open_[i]] = there;  // Kept here until the flow is known.
    }
    Buffer<bool> reached = incremental_bfs(network, context);
    for (Index i = 0; flows_ != nullptr && i < open_count_; ++i) {
      Capacity& flow = flows_[open_[i]];
      flow = edges_[open_[i]].forward - network.arcs[static_cast<Index>(flow)].out;
    }
    return reached;
  }

  // Also lays the edge's two arcs, and returns the number of the forward one.
  template <class Flow>
  std::int32_t hand_back(const FlowEdge<Capacity>& edge, Capacity handed,
                         const ArcNetwork<Flow>& network) const {
    const std::int32_t from = nodes_[edge.from].place;
    const std::int32_t to = nodes_[edge.to].place;
    const auto out = static_cast<Flow>(edge.forward - handed);
    const auto in = static_cast<Flow>(edge.backward + handed);
    const Flow back = std::min(std::max<Flow>(network.excess[to], -out), in);
    network.excess[to] -= back;
    network.excess[from] += back;
    const std::int32_t there = --network.first[from];
    const std::int32_t sister = --network.first[to];
    network.arcs[there] = {to, sister, out + back, in - back};
    network.arcs[sister] = {from, there, in - back, out + back};
    return there;
  }

  Buffer<FlowEdge<Capacity>> edges_;
  Capacity* flows_;
  Buffer<Node> nodes_;
  Buffer<std::int32_t> open_;
  Buffer<Capacity> handed_;  // Down each open edge.
  Index open_count_ = 0;
};

// Supplies of one sign are few or lie together. In a graph of layers, such as Ishikawa's, they
// alternate, and flow takes a great many short paths.
template <class Capacity>
bool sign_seldom_changes(const FlowGraph<Capacity>& graph) {
  Index changes = 0;
  bool was_negative = false;
  for (const Capacity supply : graph.supply) {
    if (supply != 0) changes += std::exchange(was_negative, supply < 0) != (supply < 0);
  }
  return changes * 32 < graph.supply.size();
}

// What the trees leave undone is another graph with the same cut.
template <class Capacity>
Buffer<bool> cut_by_trees(const FlowGraph<Capacity>& graph, int patience, Capacity* flows,
                          Context& context) {
  FlowGraph<Capacity> rest;
  {
    SearchTrees trees(graph, patience, context);
    if (trees.solve() && flows == nullptr) return trees.sink_side();
    rest = trees.residual();
  }
  Buffer<bool> sink_side = EdgeListCut(rest, flows, context).solve(context);
  for (Index e = 0; flows != nullptr && e < rest.edges.size(); ++e) {
    flows[e] += graph.edges[e].forward - rest.edges[e].forward;
  }
  return sink_side;
}

}  // namespace

template <class Capacity>
Buffer<bool> cut_graph(const FlowGraph<Capacity>& graph, Context& context, Capacity* flows) {
  if (std::max(graph.supply.size(), graph.edges.size()) > max_graph_size) {
    throw Error("the graph has ", graph.supply.size(), " nodes and ", graph.edges.size(),
                " edges, but the most of either is ", max_graph_size, ".");
  }
  const bool only_seeds = std::ranges::count(graph.supply, 0) * 4 > graph.supply.size() * 3;
  // With so few edges, the passes over the nodes alone outlast an easy search by the trees.
  const bool sparse = graph.edges.size() * 3 < graph.supply.size() * 2;
  if ((only_seeds || sparse) && sign_seldom_changes(graph)) {
    return cut_by_trees(graph, only_seeds ? 8 : 2, flows, context);
  }
  return EdgeListCut(graph, flows, context).solve(context);
}

template Buffer<bool> cut_graph(const FlowGraph<std::int64_t>&, Context&, std::int64_t*);
template Buffer<bool> cut_graph(const FlowGraph<Int128>&, Context&, Int128*);

}  // namespace kerf::maxflow
