// The labels that a pack's nodes take on the way forward, and what these cost their neighbours.

// NOLINTNEXTLINE(readability-redundant-preprocessor): Highway includes this once per target.
#if defined(KERF_INFERENCE_PACK_CHOICES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KERF_INFERENCE_PACK_CHOICES_INL_H
#undef KERF_INFERENCE_PACK_CHOICES_INL_H
#else
#define KERF_INFERENCE_PACK_CHOICES_INL_H
#endif

#include "nodes/inference/messages/min_messages-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::inference::HWY_NAMESPACE {

template <class T>
struct PackChoices : MinMessages<T> {
  using Base = MinMessages<T>;
  using Base::all, Base::costs, Base::labels, Base::lane, Base::message, Base::pack, Base::tag;
  using typename Base::Rows, typename Base::V, typename Base::Kind;

  PackChoices(const Pack<T>& nodes, const PackCosts<T>& label_costs, T* scratch, Index first_lane)
      : Base(nodes, label_costs, scratch, first_lane),
        count(std::min<Index>(static_cast<Index>(hn::Lanes(tag)), pack.lanes - lane)),
        unary{const_cast<T*>(pack.unary) + lane},  // It is only read.
        score{scratch + 5 * labels * pack_lanes},
        spare{scratch + 6 * labels * pack_lanes} {}

  // What a banded edge charges for a label at its later end, given that at its earlier one.
  struct Band {
    HWY_INLINE V operator()(V label) const {
      const V distance = hn::Sub(given, label);
      const V steps = quadratic ? hn::Mul(distance, distance) : hn::Abs(distance);
      return hn::Min(hn::Mul(steps, slope), cap);
    }

    V given;
    V slope;
    V cap;
    bool quadratic;
  };
  HWY_INLINE Band band(const Link<T>& link) const {
    return {message(link)[labels + 1], hn::Mul(Base::weight(link), all(costs.slope)),
            Base::cap(link), costs.kind == Kind::quadratic};
  }

  // The same for any other edge, in lane i.
  T listed_cost(const Link<T>& link, Index i, bool at_earlier_end, Index label) const {
    const auto given = static_cast<Index>(link.rows[costs.label_row() + i]);
    const Index own = at_earlier_end ? given : label;
    const Index other = at_earlier_end ? label : given;
    if (costs.kind == Kind::tables) return link.table[(own * labels + other) * pack_lanes + i];
    const Index row = (link.outgoing[i] != 0 ? 0 : labels) + own;
    return link.rows[costs.weight_row() + i] * costs.matrices[row * labels + other];
  }

  HWY_NOINLINE void add_costs(const Link<T>& link, bool at_earlier_end, Rows sum) const {
    if (costs.banded()) {
      const Band cost = band(link);
      V label = all(0);
      for (Index a = 0, end = labels; a < end; ++a, label = hn::Add(label, all(1))) {
        sum.set(a, hn::Add(sum[a], cost(label)));
      }
      return;
    }
    for (Index i = 0; i < count; ++i) {
      for (Index a = 0; a < labels; ++a) {
        sum.first[a * pack_lanes + i] += listed_cost(link, lane + i, at_earlier_end, a);
      }
    }
  }

  // The first label with the least `score` plus `more`. Sets `paid` to its unary cost.
  template <class... Bands>
  HWY_INLINE V best_label(V& paid, Bands... more) const {
    V least = all(HUGE_VAL);
    V best = all(0);
    V label = all(0);
    const Rows own = unary;
    const Rows scores = score;
    for (Index a = 0, end = labels; a < end; ++a, label = hn::Add(label, all(1))) {
      V total = scores[a];
      ((total = hn::Add(total, more(label))), ...);
      const auto better = hn::Lt(total, least);
      least = hn::Min(total, least);
      best = hn::IfThenElse(better, label, best);
      paid = hn::IfThenElse(better, own[a], paid);
    }
    return best;
  }

  // While `score` holds the unary costs and the later messages.
  HWY_INLINE void choose(std::int32_t* chosen, LaneTallies& tallies) const {
    const auto earlier = pack.earlier;
    const bool pair = costs.banded() && earlier.size() >= 2;
    for (const Link<T>& link : earlier.subspan(pair ? 2 : 0)) add_costs(link, false, score);
    V paid = unary[0];
    const V label = pair ? best_label(paid, band(earlier[0]), band(earlier[1])) : best_label(paid);
    for (const Link<T>& link : pack.later) message(link).set(labels + 1, label);
    spare.set(0, label);
    for (Index i = 0; i < count; ++i) chosen[i] = static_cast<std::int32_t>(spare.first[i]);
    for (const Link<T>& link : earlier) {
      if (costs.banded()) paid = hn::Add(paid, band(link)(label));
      for (Index i = 0; !costs.banded() && i < count; ++i) {
        tallies.value[lane + i] += listed_cost(link, lane + i, false, chosen[i]);
      }
    }
    tally(paid, tallies.value);
  }

  HWY_NOINLINE void impose(const std::int32_t* given) const {
    for (const Link<T>& link : pack.later) {
      std::copy_n(given, count, link.rows + costs.label_row() + lane);
      Base::to.fill(0, labels, 0);
      add_costs(link, true, Base::to);
      Base::deliver(link);
    }
  }

  HWY_INLINE void tally(V terms, std::array<double, pack_lanes>& sums) const {
    std::array<T, pack_lanes> stored;
    hn::StoreU(terms, tag, stored.data());
    const hn::CappedTag<double, hn::MaxLanes(typename Rows::Tag())> wide;
    for (std::size_t i = 0; i < hn::Lanes(tag); i += hn::Lanes(wide)) {
      const auto part = hn::LoadU(hn::Rebind<T, decltype(wide)>(), &stored[i]);
      double* sum = &sums[lane + i];
      if constexpr (std::is_same_v<T, double>) {
        hn::StoreU(hn::Add(hn::LoadU(wide, sum), part), wide, sum);
      } else {
        hn::StoreU(hn::Add(hn::LoadU(wide, sum), hn::PromoteTo(wide, part)), wide, sum);
      }
    }
  }

  Index count;  // Of the lanes that hold a node.
  Rows unary;
  Rows score;
  Rows spare;
};

}  // namespace kerf::inference::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
