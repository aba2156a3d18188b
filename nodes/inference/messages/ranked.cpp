#include "nodes/inference/messages/ranked.h"

#include <kerf/room.h>

#include <algorithm>

#include "nodes/inference/messages/ranks.h"
#include "nodes/inference/messages/stand_ins.h"

namespace kerf::inference {
namespace {

// A node's slot is its place in the order. Each edge keeps its own column of a link's rows.
class Ranked : public Network {
 public:
  Ranked(const energy::Energy& energy, const energy::Graph& graph, Sharing sharing,
         const StandIns& stand_ins, Context& context)
      : graph_(graph),
        width_(energy.grid().width()),
        costs_(graph.costs(), graph.labels(), energy.least_weight(), stand_ins.label_cost),
        column_(graph.labels() + 2),
        columns_(std::ssize(graph.edges()) * column_, context),
        nodes_(graph.nodes(), context),
        ends_(2 * std::ssize(graph.edges()), context),
        slots_(graph.nodes(), context) {
    const Ranks ranks = rank_nodes(graph);
    reweighted_ = sharing == Sharing::chains && !ranks.forest;
    costs_.ceiling = stand_ins.cost;
    facts_ = {.slots = graph.nodes(),
              .edge_size = stand_ins.edge_size * (costs_.banded() ? 1 : 3),
              .forbidden = stand_ins.cost / 2,
              .forest = ranks.forest};
    order_nodes(ranks);
    lay_out_edges(ranks, stand_ins.weight, context);
    form_packs(ranks);
  }

  void locate(Strip strip, Slot* slots) const override {
    std::copy_n(&slots_[strip.row * width_ + strip.x], strip.size, slots);
  }

  void clear_messages(Context& /*context*/) override {
    for (Index i = 0; i < columns_.size(); i += column_) std::fill_n(&columns_[i], column_ - 2, 0);
  }

 private:
  struct Node {
    Index degree() const { return Index{sides[0]} + sides[1]; }

    Index number;
    double least;
    Index first_end;
    std::array<std::int32_t, 2> sides;  // How many arcs lead to earlier nodes, and then to later.
  };

  struct End {
    energy::Arc arc;
    double* column;
  };

  // Within a rank, nodes of like degree go together, since a pack works on its greatest.
  void order_nodes(const Ranks& ranks) {
    Index degree = 0;
    for (Index p = 0; p < graph_.nodes(); ++p) {
      Node& node = nodes_[p] = {p, std::ranges::min(graph_.unary(p)), 0, {}};
      for (const energy::Arc& arc : graph_.arcs(p)) ++node.sides[ranks.side(p, arc.to)];
      degree = std::max(degree, node.degree());
      facts_.constant += node.least;
      facts_.constant_size += std::abs(node.least);
    }
    note_precision(costs_, degree);
    std::ranges::sort(nodes_, {}, [&](const Node& node) {
      return std::tuple(ranks.of[node.number], node.degree(), node.number);
    });
  }

  // In the order of the turns, so that a sweep reads memory in runs.
  void lay_out_edges(const Ranks& ranks, double infinite_weight, Context& context) {
    const Buffer<double*> column_of(std::ssize(graph_.edges()), context);
    std::ranges::fill(columns_, 0.0);
    double* column = columns_.data();
    Index ends = 0;
    for (Node& node : nodes_) {
      node.first_end = ends;
      std::array next{ends, ends + node.sides[0]};
      for (const energy::Arc& arc : graph_.arcs(node.number)) {
        const int side = ranks.side(node.number, arc.to);
        if (side == 1) {
          const double weight = graph_.edges()[arc.edge].weight;
          column[costs_.labels] = weight < HUGE_VAL ? weight : infinite_weight;
          column_of[arc.edge] = std::exchange(column, column + column_);
        }
        ends_[next[side]++] = {arc, column_of[arc.edge]};
      }
      ends = next[1];
    }
  }

  // A wide rank is a stage of several runs, and narrow ones share a run.
  void form_packs(const Ranks& ranks) {
    const Index grain = 4 + 256 / graph_.labels();
    bool last_is_narrow = false;
    for (Index slot = 0; slot < nodes_.size();) {
      const std::int32_t rank = ranks.of[nodes_[slot].number];
      const auto in_rank = [&] {
        return slot < nodes_.size() && ranks.of[nodes_[slot].number] == rank;
      };
      const Index begin = std::ssize(firsts_);
      while (in_rank()) {
        const Index first = firsts_.emplace_back(slot);
        while (slot < first + pack_lanes && in_rank()) ++slot;
        for (int i = 0; i < slot - first; ++i) {
          slots_[nodes_[first + i].number] = {first, static_cast<int>(slot - first), i};
        }
      }
      const Index end = std::ssize(firsts_);
      const bool narrow = end - begin <= grain;
      if (narrow && last_is_narrow && stages_.back()[0].size() < 64 * grain) {
        stages_.back()[0].end = end;
        continue;
      }
      last_is_narrow = narrow;
      auto& runs = stages_.emplace_back();
      for (Index i = begin; i < end; i += grain) runs.push_back({i, std::min(end, i + grain)});
    }
    firsts_.push_back(nodes_.size());
  }

  // The kth edge on one side of a node, if it has so many.
  const End* end_of(const Node& node, int side, Index k) const {
    return k < node.sides[side] ? &ends_[node.first_end + Index{side} * node.sides[0] + k]
                                : nullptr;
  }

  // GCC drops the call of a function that only prefetches.
  [[gnu::always_inline]] void prefetch(Index pack) const {
    for (Index slot = firsts_[pack]; slot < firsts_[pack + 1]; ++slot) {
      const Node& node = nodes_[slot];
      for (Index a = 0; a < costs_.labels; a += 8) {
        __builtin_prefetch(&graph_.unary(node.number)[a]);
      }
      for (const End& end : std::span(ends_.data() + node.first_end, node.degree())) {
        for (Index row = 0; row < column_; row += 8) __builtin_prefetch(end.column + row);
      }
    }
  }

  bool by_table() const { return costs_.kind == energy::LabelCosts::Kind::tables; }
  // A link's rows are followed by that of `outgoing`, and by its table.
  Index table_row() const { return costs_.edge_size() + pack_lanes; }
  Index link_size() const {
    return table_row() + (by_table() ? costs_.labels * costs_.weight_row() : 0);
  }

  Link<double> gather(std::span<const Node> nodes, int side, Index k, double* rows) const {
    const Index size = column_;
    for (Index i = 0; i < (std::ssize(nodes) + 7) / 8 * 8; ++i) {
      const End* end = i < std::ssize(nodes) ? end_of(nodes[i], side, k) : nullptr;
      if (end == nullptr) {
        for (Index at = i, last = link_size(); at < last; at += pack_lanes) rows[at] = 0;
        continue;
      }
      const double* column = end->column;
      for (Index row = 0; row < size; ++row) rows[row * pack_lanes + i] = column[row];
      rows[costs_.edge_size() + i] = end->arc.outgoing ? 1 : 0;
      double* entry = rows + table_row() + i;
      for (int own = 0; by_table() && own < costs_.labels; ++own) {
        for (int other = 0; other < costs_.labels; ++other, entry += pack_lanes) {
          *entry = std::min(graph_.cost(end->arc, own, other), costs_.ceiling);
        }
      }
    }
    return {rows, rows + costs_.edge_size(), rows + table_row()};
  }

  void scatter(std::span<const Node> nodes, int side, std::span<const Link<double>> links) const {
    for (Index i = 0, size = column_; i < std::ssize(nodes); ++i) {
      for (Index k = 0; k < nodes[i].sides[side]; ++k) {
        double* column = end_of(nodes[i], side, k)->column;
        for (Index row = 0; row < size; ++row) column[row] = links[k].rows[row * pack_lanes + i];
      }
    }
  }

  void gather(const Node& node, double* unary, double& share) const {
    const auto costs = graph_.unary(node.number);
    for (Index a = 0; a < costs_.labels; ++a) unary[a * pack_lanes] = costs[a] - node.least;
    share = reweighted_ ? 1.0 / std::max({node.sides[0], node.sides[1], 1}) : 1;
  }

  Tally visit(Run run, const Sweep& sweep, Context& context) override {
    Buffer<double> scratch;
    std::array<std::vector<Link<double>>, 2> links;
    LaneTallies tallies;
    for (Index n = 0; n < run.size(); ++n) {
      const Index first = firsts_[run.nth(n, sweep)];
      const Node* nodes = &nodes_[first];
      if (n + 1 < run.size()) prefetch(run.nth(n + 1, sweep));
      const auto lanes = static_cast<int>(firsts_[run.nth(n, sweep) + 1] - first);
      std::array<Index, 2> sides{};
      for (int i = 0; i < 2 * lanes; ++i) {
        sides[i % 2] = std::max<Index>(sides[i % 2], nodes[i / 2].sides[i % 2]);
      }
      const Index own = costs_.scratch_size() + costs_.edge_size();
      const Index needed = own + (sides[0] + sides[1]) * link_size();
      if (needed > scratch.size()) scratch = Buffer<double>(needed, context);

      double* unary = &scratch[costs_.scratch_size()];
      double* share = unary + costs_.weight_row();
      if (lanes % 8 != 0) std::fill_n(unary, costs_.edge_size(), 0.0);
      for (int i = 0; i < lanes; ++i) gather(nodes[i], unary + i, share[i]);
      double* rows = scratch.data() + own;
      for (const int side : {0, 1}) {
        links[side].clear();
        for (Index k = 0; k < sides[side]; ++k, rows += link_size()) {
          links[side].push_back(gather({nodes, nodes + lanes}, side, k, rows));
        }
      }
      take_turn({first, lanes, unary, share, links[0], links[1]}, costs_, sweep, scratch.data(),
                tallies);
      const int side = sweep.forward ? 1 : 0;
      scatter({nodes, nodes + lanes}, side, links[side]);
    }
    return tallies.total();
  }

  const energy::Graph& graph_;
  Index width_;
  PackCosts<double> costs_;
  bool reweighted_ = false;
  Index column_;
  Buffer<double> columns_;
  Buffer<Node> nodes_;
  Buffer<End> ends_;
  Buffer<Slot> slots_;
  std::vector<Index> firsts_;  // Each pack's first slot, and then the number of slots.
};

}  // namespace

std::unique_ptr<Network> as_ranked(const energy::Energy& energy, Sharing sharing,
                                   double temperature, Context& context) {
  const auto nodes = static_cast<double>(energy.grid().size());
  const auto edges = static_cast<double>(energy.pairwise().data().size());
  const double labels = energy.labels();
  require_room(nodes * (12 * labels + 64) + edges * (8 * labels + 132), "message passing",
               energy.grid(), energy.labels());
  const energy::Graph& graph = energy.graph(context);
  return std::make_unique<Ranked>(energy, graph, sharing, StandIns(graph, temperature), context);
}

}  // namespace kerf::inference
