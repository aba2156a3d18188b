#include "nodes/inference/messages/pack.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/inference/messages/pack.cpp"
#include <hwy/foreach_target.h>

#include "nodes/inference/messages/pack_choices-inl.h"
#include "nodes/inference/messages/soft_messages-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::inference::HWY_NAMESPACE {

// The turn of those nodes of a pack that fit in one vector.
template <class T>
struct PackTurn : PackChoices<T> {
  using Base = PackChoices<T>;
  using Base::all, Base::costs, Base::count, Base::labels, Base::lane, Base::message, Base::pack,
      Base::score, Base::spare, Base::tag, Base::tally, Base::unary;
  using typename Base::Rows, typename Base::V;
  using Links = std::span<const Link<T>>;

  PackTurn(const Pack<T>& nodes, const PackCosts<T>& label_costs, T* scratch, Index first_lane)
      : Base(nodes, label_costs, scratch, first_lane),
        belief{scratch + 7 * labels * pack_lanes},
        second_from{scratch + 9 * labels * pack_lanes} {}

  // sum = base + the links' messages. Returns its least entry.
  HWY_INLINE V add_messages(Rows base, Links links, Rows sum) const {
    V least = all(HUGE_VAL);
    const auto add = [&](auto... more) HWY_ATTR {
      least = all(HUGE_VAL);
      for (Index a = 0, end = labels; a < end; ++a) {
        V total = base[a];
        ((total = hn::Add(total, more[a])), ...);
        sum.set(a, total);
        least = hn::Min(least, total);
      }
      base = sum;
    };
    if (links.empty()) add();
    if (links.size() % 2 == 1) add(message(links[0]));
    for (std::size_t k = links.size() % 2; k < links.size(); k += 2) {
      add(message(links[k]), message(links[k + 1]));
    }
    return least;
  }

  HWY_NOINLINE void send_softly(const Sweep& sweep, Links links, V least,
                                LaneTallies& tallies) const {
    const SoftMessages<T> soft(*this, sweep.temperature);
    if (sweep.forward || sweep.rule == Rule::mean_field) soft.believe(belief, least);
    for (Index a = 0; sweep.forward && sweep.marginals != nullptr && a < labels; ++a) {
      float* HWY_RESTRICT kept = sweep.marginals + pack.first * labels + a * pack.lanes + lane;
      float* HWY_RESTRICT change = &tallies.change[lane];
      for (Index i = 0; i < count; ++i) {
        const auto now = static_cast<float>(soft.from.first[a * pack_lanes + i]);
        change[i] = std::max(change[i], std::abs(now - kept[i]));
        kept[i] = now;
      }
    }
    for (const Link<T>& link : links) {
      sweep.rule == Rule::mean_field ? soft.send_mean(link) : soft.send_sum(link, belief, spare);
    }
  }

  // No labelling pays less than `least` at the node, plus what each of the edges adds to its share
  // of it. `subtracted` and `sizes` are sums over the edges.
  HWY_INLINE void tally_bound(V least, V share, V subtracted, V sizes, Index edges,
                              LaneTallies& tallies) const {
    tally(hn::Add(least, hn::NegMulAdd(hn::Mul(share, all(static_cast<double>(edges))), least,
                                       subtracted)),
          tallies.value);
    tally(hn::Add(least, sizes), tallies.size);
  }

  // A min-sum turn with two links each way, as on most grids, in fewer loops.
  template <bool Forward>
  HWY_INLINE void take_in_square(const Sweep& sweep, LaneTallies& tallies) const {
    const Links links = Forward ? pack.later : pack.earlier;
    const V share = hn::Load(tag, pack.share + lane);
    const std::array rows{unary, message(pack.later[0]), message(pack.later[1]),
                          message(pack.earlier[0]), message(pack.earlier[1])};
    const std::array out{Base::from, second_from, score};
    const std::array soon{Base::rows_ahead(links[0]), Base::rows_ahead(links[1])};
    V least = all(HUGE_VAL);
    V first = least;
    V second = least;
    const Index end = labels;
    HWY_UNROLL(4)
    for (Index a = 0; a < end; ++a) {
      for (const T* ahead : soon) hwy::Prefetch(ahead + a * pack_lanes);
      const std::array brought{rows[1][a], rows[2][a], rows[3][a], rows[4][a]};
      const V partial = hn::Add(hn::Add(rows[0][a], brought[0]), brought[1]);
      const V total = hn::Add(hn::Add(partial, brought[2]), brought[3]);
      const V without_first = hn::MulSub(share, total, brought[Forward ? 0 : 2]);
      const V without_second = hn::MulSub(share, total, brought[Forward ? 1 : 3]);
      out[0].set(a, without_first);
      out[1].set(a, without_second);
      if (Forward) out[2].set(a, partial);
      least = hn::Min(least, total);
      first = hn::Min(first, without_first);
      second = hn::Min(second, without_second);
    }
    if (Forward) Base::choose(sweep.labels + pack.first + lane, tallies);
    first = Base::send(links[0], Base::from, first);
    second = Base::send(links[1], second_from, second);
    if (Forward) return;
    tally_bound(least, share, hn::Add(first, second), hn::Add(hn::Abs(first), hn::Abs(second)), 2,
                tallies);
  }

  HWY_INLINE void take(const Sweep& sweep, LaneTallies& tallies) const {
    if (sweep.imposes) return Base::impose(sweep.labels + pack.first + lane);
    const Links links = sweep.forward ? pack.later : pack.earlier;
    add_messages(unary, pack.later, score);
    const V least = add_messages(score, pack.earlier, belief);
    if (sweep.forward) Base::choose(sweep.labels + pack.first + lane, tallies);
    if (sweep.rule != Rule::min_sum) return send_softly(sweep, links, least, tallies);

    const V share = hn::Load(tag, pack.share + lane);
    V sum = all(0);
    V sizes = sum;
    for (const Link<T>& link : links) {
      const V subtracted = Base::send(link, Base::from, Base::leave_out(link, belief, share));
      sum = hn::Add(sum, subtracted);
      sizes = hn::Add(sizes, hn::Abs(subtracted));
    }
    if (!sweep.forward) tally_bound(least, share, sum, sizes, std::ssize(links), tallies);
  }

  Rows belief;
  Rows second_from;
};

// Each kind of turn is a function of its own, which keeps the others out of its registers.
template <auto Take, class T>
HWY_NOINLINE void take_by_vectors(const Pack<T>& pack, const PackCosts<T>& costs,
                                  const Sweep& sweep, T* scratch, LaneTallies& tallies) {
  const auto step = static_cast<Index>(hn::Lanes(MinMessages<T>::tag));
  for (Index lane = 0; lane < pack.lanes; lane += step) {
    (PackTurn<T>(pack, costs, scratch, lane).*Take)(sweep, tallies);
  }
}

template <class T>
HWY_INLINE void turn_in(const Pack<T>& pack, const PackCosts<T>& costs, const Sweep& sweep,
                        T* scratch, LaneTallies& tallies) {
  using Turn = PackTurn<T>;
  const bool square = pack.earlier.size() == 2 && pack.later.size() == 2;
  if (!square || sweep.rule != Rule::min_sum || sweep.imposes) {
    take_by_vectors<&Turn::take>(pack, costs, sweep, scratch, tallies);
  } else if (sweep.forward) {
    take_by_vectors<&Turn::template take_in_square<true>>(pack, costs, sweep, scratch, tallies);
  } else {
    take_by_vectors<&Turn::template take_in_square<false>>(pack, costs, sweep, scratch, tallies);
  }
}

void turn_in_floats(const Pack<float>& pack, const PackCosts<float>& costs, const Sweep& sweep,
                    float* scratch, LaneTallies& tallies) {
  turn_in(pack, costs, sweep, scratch, tallies);
}

void turn_in_doubles(const Pack<double>& pack, const PackCosts<double>& costs, const Sweep& sweep,
                     double* scratch, LaneTallies& tallies) {
  turn_in(pack, costs, sweep, scratch, tallies);
}

}  // namespace kerf::inference::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::inference {

HWY_EXPORT(turn_in_floats);
HWY_EXPORT(turn_in_doubles);

void take_turn(const Pack<float>& pack, const PackCosts<float>& costs, const Sweep& sweep,
               float* scratch, LaneTallies& tallies) {
  HWY_DYNAMIC_DISPATCH(turn_in_floats)(pack, costs, sweep, scratch, tallies);
}

void take_turn(const Pack<double>& pack, const PackCosts<double>& costs, const Sweep& sweep,
               double* scratch, LaneTallies& tallies) {
  HWY_DYNAMIC_DISPATCH(turn_in_doubles)(pack, costs, sweep, scratch, tallies);
}

}  // namespace kerf::inference
#endif
