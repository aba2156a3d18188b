// The messages of sum-product and of mean field, as costs. With banded label costs, one sum serves
// all the labels beyond the band, so a message takes O(L * reach) steps.

// NOLINTNEXTLINE(readability-redundant-preprocessor): Highway includes this once per target.
#if defined(KERF_INFERENCE_SOFT_MESSAGES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KERF_INFERENCE_SOFT_MESSAGES_INL_H
#undef KERF_INFERENCE_SOFT_MESSAGES_INL_H
#else
#define KERF_INFERENCE_SOFT_MESSAGES_INL_H
#endif

#include <hwy/contrib/math/math-inl.h>

#include "nodes/inference/messages/min_messages-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::inference::HWY_NAMESPACE {

template <class T>
struct SoftMessages : MinMessages<T> {
  using Base = MinMessages<T>;
  using Base::all, Base::costs, Base::from, Base::labels, Base::near, Base::tag, Base::to;
  using typename Base::Rows, typename Base::V;

  // In nats. Odds beyond the first count as 0, and products of two stay clear of the denormals.
  static constexpr double negligible = sizeof(T) == 4 ? 50 : 400;
  static constexpr double moderate = sizeof(T) == 4 ? 30 : 300;

  SoftMessages(const Base& base, double heat)
      : Base(base), temperature(static_cast<T>(heat)), coldness(static_cast<T>(1 / heat)) {}

  // exp(-cost / T), for a cost that is not below 0 but by rounding.
  HWY_INLINE V odds(V cost) const {
    const V nats = hn::Min(hn::Max(hn::Mul(cost, all(coldness)), all(0)), all(negligible));
    return hn::IfThenElseZero(hn::Lt(nats, all(negligible)), hn::Exp(tag, hn::Neg(nats)));
  }
  HWY_INLINE V cost_of(V sum) const { return hn::Mul(hn::Log(tag, sum), all(-temperature)); }

  // Sets `from` to the odds of the costs against the least, and returns their sum.
  HWY_NOINLINE V weigh(Rows given, V least) const {
    V sum = all(0);
    for (Index a = 0; a < labels; ++a) {
      from.set(a, odds(hn::Sub(given[a], least)));
      sum = hn::Add(sum, from[a]);
    }
    return sum;
  }

  // Sets `from` to the probabilities that a belief means.
  void believe(Rows belief, V least) const {
    const V scale = hn::Div(all(1), weigh(belief, least));
    for (Index a = 0; a < labels; ++a) from.set(a, hn::Mul(from[a], scale));
  }

  // base + sum over the band of  from(a) * near(|a - b|)
  HWY_INLINE V band_sum(Index b, V base) const {
    V sum = hn::MulAdd(from[b], near[0], base);
    for (Index d = 1; d < costs.reach; ++d) {
      sum = hn::MulAdd(hn::Add(from[b - d], from[b + d]), near[d], sum);
    }
    return sum;
  }

  // After believe().
  HWY_NOINLINE void send_mean(const Link<T>& link) const {
    if (costs.banded()) {
      Base::open_band(link, from, 0);
      const V most = Base::cap(link);
      for (Index d = 0; d < costs.reach; ++d) near.set(d, hn::Sub(hn::Min(near[d], most), most));
      for (Index b = 0; b < labels; ++b) to.set(b, band_sum(b, all(0)));
    } else {
      to.fill(0, labels, 0);
      for (Index a = 0; a < labels; ++a) {
        Base::for_costs(link, a, [&](Index b, V cost) HWY_ATTR {
          to.set(b, hn::MulAdd(from[a], cost, to[b]));
        });
      }
    }
    Base::deliver(link);
  }

  // `spare` has a row for each label.
  HWY_NOINLINE void send_sum(const Link<T>& link, Rows belief, Rows spare) const {
    const V least = Base::leave_out(link, belief, all(1));
    const V most = Base::cap(link);
    if (costs.banded() && hn::AllTrue(tag, hn::Lt(most, all(moderate * temperature)))) {
      const V far = odds(most);
      const V base = hn::Mul(weigh(from, least), far);
      Base::open_band(link, from, 0);
      for (Index d = 0; d < costs.reach; ++d) near.set(d, hn::Sub(odds(near[d]), far));
      for (Index b = 0; b < labels; ++b) to.set(b, cost_of(band_sum(b, base)));
    } else {
      sum_against_best(link, least, spare);
    }
    Base::deliver(link);
  }

  // Odds would underflow at large costs, so each label's sum is taken against its own best term.
  HWY_NOINLINE void sum_against_best(const Link<T>& link, V least, Rows sums) const {
    sums.fill(0, labels, 0);
    const auto add = [&](Index b, V cost, V factor) HWY_ATTR {
      sums.set(b, hn::MulAdd(odds(hn::Sub(cost, to[b])), factor, sums[b]));
    };
    if (costs.banded()) {
      const V most = Base::cap(link);
      const V far = hn::Add(least, most);
      Base::convolve(link, from, [&](Index b, V cost) HWY_ATTR { to.set(b, hn::Min(cost, far)); });
      V total = all(0);
      for (Index a = 0; a < labels; ++a) total = hn::Add(total, odds(hn::Sub(from[a], least)));
      for (Index b = 0; b < labels; ++b) add(b, far, total);
      for (Index d = 1 - costs.reach; d < costs.reach; ++d) {
        const V cost = hn::Mul(Base::weight(link), all(costs.near[std::abs(d)]));
        const V beyond_far = hn::Sub(all(1), odds(hn::Sub(most, cost)));
        for (Index b = std::max<Index>(0, -d); b < std::min(labels, labels - d); ++b) {
          add(b, hn::Add(from[b + d], cost), beyond_far);
        }
      }
    } else {
      Base::convolve_far(link, from);
      for (Index a = 0; a < labels; ++a) {
        Base::for_costs(link, a,
                        [&](Index b, V cost) HWY_ATTR { add(b, hn::Add(from[a], cost), all(1)); });
      }
    }
    for (Index b = 0; b < labels; ++b) to.set(b, hn::Add(to[b], cost_of(hn::Max(sums[b], all(1)))));
  }

  T temperature;
  T coldness;
};

}  // namespace kerf::inference::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
