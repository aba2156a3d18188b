// Moves flow that must go far through a narrow place, in about one pass.
//
// A breadth-first search from the great deficits sorts the nodes into levels. Then, from the
// farthest level to the nearest, each excess goes by shortest paths to any lower level or deficit.
// So the flow travels as one wave, and a path is no longer than the way round an obstacle.
#pragma once

#include <kerf/context.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace kerf::maxflow {

// `Graph` numbers the arcs of node v from `begin(v)` to before `end(v)`. For such an arc it has
// `head(v, a)`, `room(v, a)`, `room_back(v, a)` and `carry(v, a, amount)`, which changes the rooms.
template <class Graph, class Flow, class Height>
class Wave {
 public:
  static constexpr Height cut_off = Height{1} << (8 * sizeof(Height) - 2);

  // At most `nodes` of the places have arcs or an excess. An arc may lead outside them, if it finds
  // the height `cut_off` there.
  Wave(const Graph& graph, std::span<Flow> excess, Height* height, Index nodes, Context& context)
      : graph_(graph),
        excess_(excess),
        height_(height),
        found_(nodes, context),
        context_(context) {}

  // Leaves a preflow, which is mostly a maximum one. Gives up, and returns false, once the levels
  // have been too wide or the searches too long on average.
  bool send() {
    Flow least = -2;
    for (const Flow excess : excess_) least = std::min(least, excess);
    if (!find_levels(least / 2)) return false;
    credit_ = 2 * count_;
    for (Index i = count_; i-- > 0;) {
      if (i % 4096 == 0) context_.stop_if_cancelled();
      const Index v = found_[i];
      credit_ += visits_a_node * degree(v);
      while (excess_[v] > 0 && height_[v] < cut_off) {
        if (credit_ < 0) return false;
        // The nodes of a search that runs out keep their marks, for nothing can leave them.
        if (!send_down(v)) break;
        for (const Visit& visit : visits_) {
          height_[visit.node] -= cut_off;
          credit_ -= degree(visit.node);
        }
      }
    }
    return true;
  }

  // True if it finds that no excess can reach a deficit. Then just the nodes that can reach one are
  // lower than `cut_off`.
  bool proves_maximum() {
    return find_levels(-1) && std::none_of(found_.data(), found_.data() + count_,
                                           [&](Index v) { return excess_[v] > 0; });
  }

 private:
  static constexpr Index visits_a_node = 32;

  // The search from an excess came to `node` by that arc of the visit `from`.
  struct Visit {
    Index node;
    Index from;
    int arc;
  };

  Index degree(Index v) const { return graph_.end(v) - graph_.begin(v); }

  // Sets each height to 1 plus the distance to an excess of at most `root`, or to `cut_off`.
  bool find_levels(Flow root) {
    std::fill_n(height_, excess_.size(), 0);
    Index* const found = found_.data();
    Index count = 0;
    for (Index v = 0; v < std::ssize(excess_); ++v) {
      if (excess_[v] > root) continue;
      height_[v] = 1;
      found[count++] = v;
    }
    // Wider than a corridor through all slices of a cube, but narrower than a square's side.
    const auto widest = static_cast<Index>(2 * std::cbrt(found_.size()));
    const Index roots = count;
    // A corridor may come after a hall, and make up for its width.
    const Index allowance = roots + found_.size() / 3;
    Height above = 0;
    for (Index next = 0; next < count; ++next) {
      if (next % 65536 == 0) context_.stop_if_cancelled();
      const Index v = found[next];
      above = height_[v] + 1;
      if (count > allowance + widest * above) return false;
      const int end = graph_.end(v);
#pragma GCC unroll 8
      for (int a = graph_.begin(v); a < end; ++a) {
        const Index from = graph_.head(v, a);
        if (height_[from] != 0 || graph_.room_back(v, a) == 0) continue;
        height_[from] = above;
        found[count++] = from;
      }
    }
    if (count > roots + found_.size() / 32 + widest * above) return false;
    std::replace(height_, height_ + excess_.size(), Height{0}, cut_off);
    count_ = count;
    return true;
  }

  // Searches from an excess, and sends it to the lower levels and the deficits that it meets.
  // Returns true when the excess is gone or the search is out of date, and false if it runs out of
  // nodes first. It marks those that it visits by adding `cut_off` to their heights.
  bool send_down(Index start) {
    const Height level = height_[start];
    height_[start] += cut_off;
    visits_.clear();
    visits_.push_back({start, 0, 0});
    for (Index next = 0; next < std::ssize(visits_); ++next) {
      const Index v = visits_[next].node;
      const int end = graph_.end(v);
#pragma GCC unroll 8
      for (int a = graph_.begin(v); a < end; ++a) {
        const Index to = graph_.head(v, a);
        if (height_[to] >= cut_off) continue;
        const Flow room = graph_.room(v, a);
        if (room == 0) continue;
        const bool lower = height_[to] < level;
        if (lower || excess_[to] < 0) {
          // Any but a lower node may have had its turn, and so must not be left with an excess.
          const Flow sent = bring(next, lower ? room : std::min<Flow>(room, -excess_[to]));
          graph_.carry(v, a, sent);
          excess_[to] += sent;
          if (sent < room || excess_[start] == 0 || credit_ < 0) return true;
        } else {
          height_[to] += cut_off;
          visits_.push_back({to, next, a});
        }
      }
    }
    return false;
  }

  // Takes as much as it can, up to `most`, from the search's start to that visit's node.
  Flow bring(Index visit, Flow most) {
    const auto for_path = [&](const auto& body) {
      for (Index i = visit; i != 0; i = visits_[i].from) {
        body(visits_[visits_[i].from].node, visits_[i].arc);
      }
    };
    Flow& excess = excess_[visits_[0].node];
    Flow amount = std::min(most, excess);
    for_path([&](Index v, int a) { amount = std::min(amount, graph_.room(v, a)); });
    for_path([&](Index v, int a) {
      graph_.carry(v, a, amount);
      --credit_;
    });
    excess -= amount;
    return amount;
  }

  Graph graph_;
  std::span<Flow> excess_;
  Height* height_;
  Buffer<Index> found_;  // The first `count_` are the nodes of the levels, lowest first.
  Index count_ = 0;
  Index credit_ = 0;  // How many more arcs the searches may look at.
  std::vector<Visit> visits_;
  Context& context_;
};

}  // namespace kerf::maxflow
