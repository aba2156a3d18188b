#include "nodes/maxflow/incremental_bfs.h"

#include "nodes/maxflow/forests.h"

namespace kerf::maxflow {
namespace {

template <class Flow>
class Search : Forests<Flow> {
  using Base = Forests<Flow>;
  using Base::arcs, Base::first, Base::nodes, Base::gap, Base::sources, Base::sinks;
  using typename Base::Node, typename Base::Front;

 public:
  Search(const ArcNetwork<Flow>& network, Context& context)
      : Base(network, context), level_(nodes.size(), context) {}

  // The sink's forest is grown to the end, since it is the answer.
  Buffer<bool> solve(Context& context) {
    Index checked = 0;
    for (std::int32_t due = 0; !sinks.waiting.empty();) {
      // Asking the host takes longer than a level of a thin path.
      if (level_.size() > 16 || checked++ % 64 == 0) context.stop_if_cancelled();
      source_is_next() ? grow<of_source>() : grow<of_sink>();
      if (sinks.depth < due && !sinks.waiting.empty()) continue;
      due = sinks.depth + sinks.depth / 4;
      this->loaded.assign(deferred_.rbegin(), deferred_.rend());
      deferred_.clear();
      this->template repair<of_sink>();
    }
    Buffer<bool> reached(nodes.size(), context);
    for (Index v = 0; v < reached.size(); ++v) reached[v] = nodes[v].label < 0;
    return reached;
  }

 private:
  // The source's forest only shortens the search, and is not worth a much wider level.
  bool source_is_next() const {
    return !sources.waiting.empty() && sources.work < sinks.work &&
           sources.waiting.size() <= 4 * sinks.waiting.size();
  }

  template <int side>
  void grow() {
    constexpr Index ahead = 6;
    Front& own = this->front(side);
    std::swap(level_, own.waiting);
    own.waiting.clear();
    const std::int32_t depth = std::exchange(own.depth, own.depth + gap);
    const auto in_level = [&](std::int32_t v) {
      return static_cast<std::uint32_t>(side * nodes[v].label) - depth < std::uint32_t(gap);
    };
    ++own.work;
    for (Index i = 0; i < level_.size(); ++i) {
      const std::int32_t soon = level_[std::min(i + ahead, level_.size() - 1)];
      __builtin_prefetch(arcs + first[soon]);
      __builtin_prefetch(arcs + first[soon + 1] - 1);
      __builtin_prefetch(&nodes[soon]);
      const std::int32_t v = level_[i];
      for (std::int32_t a = first[v]; in_level(v);) {
        a = take_children<side>(v, a);
        if (a == first[v + 1]) break;
        cross(side > 0 ? arcs[a] : arcs[arcs[a].sister]);
      }
    }
  }

  // Takes the free nodes at the arcs from `a` on, as far as the first bridge to the other forest,
  // and returns where it stopped. Which are free cannot be predicted, so it does not branch on
  // that.
  template <int side>
  std::int32_t take_children(std::int32_t v, std::int32_t a) {
    const std::int32_t end = first[v + 1];
    const std::int32_t label = side * this->front(side).depth;
    NodeList& waiting = this->front(side).waiting;
    waiting.make_room(end - a);
    for (Node spare{}; a < end; ++a) {
      const Arc<Flow>& arc = arcs[a];
      const std::array<Node*, 2> targets{&spare, &nodes[arc.head]};
      const int open = to_child<side>(arc) != 0;
      const std::int32_t depth = (side * nodes[arc.head].label & -open) | !open;
      if (depth < 0) break;
      waiting.add_if(depth == 0, arc.head);
      *targets[depth == 0] = {0, label, v, arc.sister};
    }
    return a;
  }

  // Sends over the bridge all that the source's forest can bring. What the other cannot take to a
  // root stays on the way as an excess, and is spared a second trip.
  [[gnu::noinline]] void cross(Arc<Flow>& bridge) {
    const std::int32_t tail = arcs[bridge.sister].head;
    Flow amount = bridge.out;
    std::int32_t v = tail;
    for (; nodes[v].parent != rooted; v = nodes[v].parent) {
      amount = std::min(amount, arcs[nodes[v].arc].in);
    }
    this->push(nodes[tail], bridge, std::min(amount, nodes[v].excess));
    this->template drain<of_source>(tail);
    this->template repair<of_source>();
    // Far from the roots, excesses gather for a while and then go down together.
    constexpr std::int32_t far = 32;
    if (nodes[bridge.head].label < -far * gap) return deferred_.push_back(bridge.head);
    this->template drain<of_sink>(bridge.head);
    this->template repair<of_sink>();
  }

  NodeList level_;
  std::vector<std::int32_t> deferred_;  // Have an excess to drain later.
};

}  // namespace

template <class Flow>
Buffer<bool> incremental_bfs(const ArcNetwork<Flow>& network, Context& context) {
  return Search<Flow>(network, context).solve(context);
}

template Buffer<bool> incremental_bfs(const ArcNetwork<std::int32_t>&, Context&);
template Buffer<bool> incremental_bfs(const ArcNetwork<std::int64_t>&, Context&);
template Buffer<bool> incremental_bfs(const ArcNetwork<Int128>&, Context&);

}  // namespace kerf::maxflow
