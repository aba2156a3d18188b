#include "nodes/inference/moves/move_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/inference/moves/move_kernels.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::inference::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;
using maxflow::Interval;

HWY_INLINE Ints ints(std::int32_t value) { return hn::Set(i32, value); }

// Move::first and Move::second of some pixels.
struct Choices {
  HWY_INLINE Choices(Move move, const std::int32_t* labels) : own(hn::LoadU(i32, labels)) {
    const auto moves = hn::Or(own == ints(move.from), ints(move.from) == ints(Move::any));
    first = move.is_swap() ? hn::IfThenElse(own == ints(move.to), ints(move.from), own) : own;
    second = hn::IfThenElse(moves, ints(move.to), own);
  }

  HWY_INLINE auto fixed() const { return first == second; }
  HWY_INLINE auto at_second() const { return own != first; }

  Ints own;
  Ints first;
  Ints second;
};

struct FormulaCosts {
  HWY_INLINE Floats operator()(Ints a, Ints b) const {
    const Floats gap = hn::ConvertTo(f32, a - b);
    return hn::Min((squared ? gap * gap : hn::Abs(gap)) * splat(slope), splat(cap));
  }

  float slope;
  float cap;
  bool squared;
};

struct TableCosts {
  HWY_INLINE Floats operator()(Ints a, Ints b) const {
    return hn::GatherIndex(f32, table, a * ints(a_stride) + b * ints(b_stride));
  }

  const float* table;
  int a_stride;
  int b_stride;
};

// Splits each edge's table into capacities, and the costs of the second label at its two ends
// (Kolmogorov and Zabih 2004). Any split of the span is right: it stands for a flow.
template <class Costs>
void load_edges(const MoveGrid& grid, int k, Costs costs, Move move, const std::int32_t* flows,
                Interval part) {
  const std::int32_t* labels = grid.labels();
  const float* weights = grid.edges[k].weights.data();
  const Index step = grid.edges[k].step;
  std::int32_t* rooms = grid.network().room(k);
  std::int32_t* spans = grid.network().span(k);
  std::int32_t* excesses = grid.network().excess();
  StripBuffer<std::int32_t> at_targets;  // Added later, as those stores would overlap the loads.
  for (Index at = part.begin; at < part.end; at += lanes()) {
    const Choices p(move, labels + at);
    const Choices q(move, labels + at + step);
    if (move.is_swap() && hn::AllTrue(i32, hn::And(p.fixed(), q.fixed()))) {
      for (std::int32_t* to : {rooms + at, spans + at, &at_targets[at - part.begin]}) {
        hn::Store(ints(0), i32, to);
      }
      continue;
    }
    const Floats weight = hn::Load(f32, weights + at);
    const Ints e00 = hn::NearestInt(weight * costs(p.first, q.first));
    const Ints e01 = hn::NearestInt(weight * costs(p.first, q.second));
    const Ints e11 = hn::NearestInt(weight * costs(p.second, q.second));
    Ints e10 = hn::NearestInt(weight * costs(p.second, q.first));
    const Ints surplus = e01 + e10 - e00 - e11;
    const Ints span = hn::Max(surplus, ints(0));
    // A shortfall goes to e01 and e10 in halves, but none of it to the present labels.
    const Ints shortfall = span - surplus;
    e10 = e10 + hn::IfThenElse(hn::Xor(p.at_second(), q.at_second()),
                               hn::IfThenZeroElse(p.at_second(), shortfall),
                               hn::ShiftRight<1>(shortfall));
    Ints room = hn::ShiftRight<1>(span);
    if (flows != nullptr) room = hn::Min(hn::Max(room - hn::Load(i32, flows + at), ints(0)), span);
    hn::Store(room, i32, rooms + at);
    hn::Store(span, i32, spans + at);
    hn::Store(hn::Load(i32, excesses + at) + e00 - e10 + room, i32, excesses + at);
    hn::Store(e10 - e11 - room, i32, &at_targets[at - part.begin]);
  }
  for (Index at = part.begin; at < part.end; at += lanes()) {
    std::int32_t* to = excesses + at + step;
    hn::StoreU(hn::LoadU(i32, to) + hn::Load(i32, &at_targets[at - part.begin]), i32, to);
  }
}

// A pixel without a choice gets a deficit, which no flow can reach and no sweep visits.
void load_gains(const MoveGrid& grid, Move move, Interval part) {
  const std::int32_t* labels = grid.labels();
  const float* firsts = move.is_swap() ? grid.unary.row(0, move.from) : grid.own_costs.data();
  const float* seconds = grid.unary.row(0, move.to);
  std::int32_t* excesses = grid.network().excess();
  std::int32_t* heights = grid.network().height();
  const Floats scale = splat(static_cast<float>(grid.network().scale()));
  const Floats limit = splat(MoveGrid::Network::cut_off);
  const Ints padding = ints(grid.unary.labels());
  for (Index at = part.begin; at < part.end; at += lanes()) {
    const Choices p(move, labels + at);
    const Floats gap = hn::Load(f32, firsts + at) - hn::Load(f32, seconds + at);
    const Ints gain = hn::NearestInt(hn::Min(hn::Max(gap * scale, hn::Neg(limit)), limit));
    const auto fixed = hn::Or(p.fixed(), p.own == padding);
    hn::Store(hn::Load(i32, excesses + at) + hn::IfThenElse(fixed, ints(-1), gain), i32,
              excesses + at);
    hn::Store(ints(0), i32, heights + at);
  }
}

void load_move_part(const MoveGrid& grid, Move move, const std::int32_t* flows, Interval part) {
  const FormulaCosts formula{static_cast<float>(grid.costs.slope()),
                             static_cast<float>(grid.costs.cap()),
                             grid.costs.kind() == energy::LabelCosts::Kind::quadratic};
  const int side = grid.unary.labels() + 1;
  for (Index at = part.begin; at < part.end; at += Strip::max_size) {
    const Interval piece{at, std::min(at + Strip::max_size, part.end)};
    load_gains(grid, move, piece);
    for (int k = 0; k < std::ssize(grid.edges); ++k) {
      const std::int32_t* own_flows = flows != nullptr ? flows + k * grid.size() : nullptr;
      if (grid.table.empty()) {
        load_edges(grid, k, formula, move, own_flows, piece);
      } else {
        const bool backwards = grid.edges[k].backwards;
        const TableCosts table{grid.table.data(), backwards ? 1 : side, backwards ? side : 1};
        load_edges(grid, k, table, move, own_flows, piece);
      }
    }
  }
}

bool slack_in(const MoveGrid& grid, Move move, Interval part) {
  const MoveGrid::Network& network = grid.network();
  for (Index at = part.begin; at < part.end; at += lanes()) {
    const auto here = Choices(move, grid.labels() + at).at_second();
    const Ints excess = hn::Load(i32, network.excess() + at);
    auto slack = hn::IfThenElse(here, hn::Neg(excess), excess) > ints(0);
    for (int k = 0; move.is_swap() && k < network.edges(); ++k) {
      const auto there = Choices(move, grid.labels() + at + grid.edges[k].step).at_second();
      const Ints room = hn::Load(i32, network.room(k) + at);
      const Ints across = hn::IfThenElse(here, room, hn::Load(i32, network.span(k) + at) - room);
      slack = hn::Or(slack, hn::And(hn::Xor(here, there), across > ints(0)));
    }
    if (!hn::AllFalse(i32, slack)) return true;
  }
  return false;
}

void finish_move_part(const MoveGrid& grid, Move move, bool accepted, std::int32_t* flows,
                      Interval part) {
  const MoveGrid::Network& network = grid.network();
  std::int32_t* labels = grid.labels();
  float* own_costs = grid.own_costs.data();
  const float* new_costs = grid.unary.row(0, move.to);
  const std::int32_t* heights = network.height();
  for (Index at = part.begin; accepted && at < part.end; at += lanes()) {
    const auto taken = hn::Load(i32, heights + at) == ints(MoveGrid::Network::cut_off);
    if (!move.is_swap() && hn::AllFalse(i32, taken)) continue;
    const Choices p(move, labels + at);
    hn::Store(hn::IfThenElse(taken, p.second, p.first), i32, labels + at);
    if (move.is_swap()) continue;
    hn::Store(hn::IfThenElse(hn::RebindMask(f32, taken), hn::Load(f32, new_costs + at),
                             hn::Load(f32, own_costs + at)),
              f32, own_costs + at);
  }
  for (int k = 0; flows != nullptr && k < network.edges(); ++k) {
    const std::int32_t* rooms = network.room(k);
    const std::int32_t* spans = network.span(k);
    std::int32_t* to = flows + k * grid.size();
    for (Index at = part.begin; at < part.end; at += lanes()) {
      hn::Store(hn::ShiftRight<1>(hn::Load(i32, spans + at)) - hn::Load(i32, rooms + at), i32,
                to + at);
    }
  }
  std::fill(network.excess() + part.begin, network.excess() + part.end, 0);
}

}  // namespace kerf::inference::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::inference {

HWY_EXPORT(load_move_part);
HWY_EXPORT(slack_in);
HWY_EXPORT(finish_move_part);

void load_move(const MoveGrid& grid, Move move, const std::int32_t* flows, maxflow::Interval part) {
  HWY_DYNAMIC_DISPATCH(load_move_part)(grid, move, flows, part);
}

bool has_slack(const MoveGrid& grid, Move move, maxflow::Interval part) {
  return HWY_DYNAMIC_DISPATCH(slack_in)(grid, move, part);
}

void finish_move(const MoveGrid& grid, Move move, bool accepted, std::int32_t* flows,
                 maxflow::Interval part) {
  HWY_DYNAMIC_DISPATCH(finish_move_part)(grid, move, accepted, flows, part);
}

}  // namespace kerf::inference
#endif
