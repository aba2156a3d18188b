#include "nodes/inference/moves/graph_mover.h"

#include <cmath>

#include "nodes/inference/moves/plain_cut.h"
#include "nodes/maxflow/qpbo.h"

namespace kerf::inference {
namespace {

// A move has a variable for each node with an offer, which is 1 if the node takes it.
class GraphMover final : public Mover {
 public:
  GraphMover(const energy::Energy& energy, const Labels& start, Context& context)
      : grid_(energy.grid()),
        graph_(energy.graph(context)),
        hard_edges_(std::isinf(energy.greatest_weight()) || std::isinf(energy.costs().greatest())),
        labels_(energy::by_node(start, context)),
        offers_(graph_, labels_, context),
        plain_cut_(energy, context),
        members_(graph_.labels()) {
    for (std::int32_t p = 0; p < graph_.nodes(); ++p) members_[labels_[p]].push_back(p);
  }

  bool improve(Move move, std::span<std::uint8_t> touched, Context& context) override {
    make_offers(move);
    bool gains = offers_.may_gain();
    if (gains) {
      keep_best_offers(context);
      gains = offers_.gain();
    }
    if (gains) accept_offers(move, touched);
    offers_.clear();
    return gains;
  }

  Labels labels(Context& context) const override {
    return energy::on_grid(labels_, grid_, context);
  }

 private:
  void make_offers(Move move) {
    if (move.is_swap()) {
      for (const std::int32_t p : members_[move.from]) offers_.make(p, move.to);
      for (const std::int32_t p : members_[move.to]) offers_.make(p, move.from);
    } else {
      for (std::int32_t p = 0; p < graph_.nodes(); ++p) offers_.make(p, move.to);
    }
  }

  void keep_best_offers(Context& context) {
    const auto keep = [&](const auto& takes) {
      for (const std::int32_t p : offers_.nodes()) {
        if (static_cast<int>(takes[offers_.place(p)]) != 1) offers_.withdraw(p);
      }
    };
    if (const auto takers = plain_cut_.takers(offers_, context)) return keep(*takers);
    keep(maxflow::qpbo(energy_of_offers(context), context).labels);
  }

  // What a broken hard constraint costs. While one is broken, the move could be infeasible, so it
  // is finite then, but more than all other costs together.
  double penalty() const {
    if (!hard_edges_) return HUGE_VAL;
    bool broken = false;
    double total = 0;
    for (const std::int32_t p : offers_.nodes()) total += std::abs(offers_.unary_change(p));
    offers_.for_edges([&](std::int32_t p, const energy::Arc& arc) {
      const std::array<double, 4> table = offers_.table_of(p, arc);
      broken = broken || table[0] == HUGE_VAL;
      for (const double cost : table) total += cost < HUGE_VAL ? std::abs(cost) : 0;
    });
    return !broken ? HUGE_VAL : total > 0 ? std::ldexp(4.0, std::ilogb(total)) : 1;
  }

  maxflow::BinaryEnergy energy_of_offers(Context& context) const {
    maxflow::BinaryEnergy binary(std::ssize(offers_.nodes()), offers_.inner_edges(), context);
    const double most = penalty();
    for (const std::int32_t p : offers_.nodes()) {
      binary.add_unary(offers_.place(p), 0, offers_.unary_change(p));
    }
    offers_.for_edges([&](std::int32_t p, const energy::Arc& arc) {
      std::array<double, 4> table = offers_.table_of(p, arc);
      for (double& cost : table) cost = std::min(cost, most);
      if (offers_.has(arc.to)) {
        binary.add_table(offers_.place(p), offers_.place(arc.to), table);
      } else {
        binary.add_unary(offers_.place(p), table[0], table[2]);
      }
    });
    return binary;
  }

  void accept_offers(Move move, std::span<std::uint8_t> touched) {
    for (const std::int32_t p : offers_.nodes()) {
      if (!offers_.has(p)) continue;
      touched[labels_[p]] = touched[offers_.label(p)] = 1;
      for (const energy::Arc& arc : graph_.arcs(p)) touched[labels_[arc.to]] = 1;
      labels_[p] = offers_.label(p);
    }
    if (!move.is_swap()) return;
    std::vector<std::int32_t> both;
    std::ranges::merge(members_[move.from], members_[move.to], std::back_inserter(both));
    members_[move.from].clear();
    members_[move.to].clear();
    for (const std::int32_t p : both) members_[labels_[p]].push_back(p);
  }

  Grid grid_;
  const energy::Graph& graph_;
  bool hard_edges_;
  Buffer<std::int32_t> labels_;
  Offers offers_;
  PlainCut plain_cut_;
  std::vector<std::vector<std::int32_t>> members_;  // Of each label. Only swaps keep and use it.
};

}  // namespace

std::unique_ptr<Mover> graph_mover(const energy::Energy& energy, const Labels& start,
                                   Context& context) {
  return std::make_unique<GraphMover>(energy, start, context);
}

}  // namespace kerf::inference
