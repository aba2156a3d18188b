// Min-sum messages:  to(b) = min over a of  from(a) + cost(a, b),  less its own least entry. Costs
// that depend only on |a - b| take O(L) steps (Felzenszwalb and Huttenlocher 2006).

// NOLINTNEXTLINE(readability-redundant-preprocessor): Highway includes this once per target.
#if defined(KERF_INFERENCE_MIN_MESSAGES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KERF_INFERENCE_MIN_MESSAGES_INL_H
#undef KERF_INFERENCE_MIN_MESSAGES_INL_H
#else
#define KERF_INFERENCE_MIN_MESSAGES_INL_H
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "nodes/inference/messages/envelope.h"
#include "nodes/inference/messages/pack.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::inference::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// One vector's worth of lanes in each of a pack's rows.
template <class T>
struct PackRows {
  using Tag = hn::CappedTag<T, KERF_ALIGNMENT / sizeof(T)>;
  using V = hn::Vec<Tag>;

  static HWY_INLINE V all(double value) { return hn::Set(Tag(), static_cast<T>(value)); }
  HWY_INLINE V operator[](Index row) const { return hn::Load(Tag(), first + row * pack_lanes); }
  HWY_INLINE void set(Index row, V values) const {
    hn::Store(values, Tag(), first + row * pack_lanes);
  }
  void fill(Index begin, Index end, double value) const {
    for (Index row = begin; row < end; ++row) set(row, all(value));
  }

  T* first;
};

template <class T>
struct MinMessages {
  using Rows = PackRows<T>;
  using V = typename Rows::V;
  using Kind = energy::LabelCosts::Kind;

  static HWY_INLINE V all(double value) { return Rows::all(value); }

  MinMessages(const Pack<T>& nodes, const PackCosts<T>& label_costs, T* scratch, Index first_lane)
      : pack(nodes),
        costs(label_costs),
        labels(costs.labels),
        lane(first_lane),
        from{scratch + labels * pack_lanes},
        near{scratch + 3 * labels * pack_lanes},
        to{scratch + 4 * labels * pack_lanes} {}

  HWY_INLINE Rows message(const Link<T>& link) const { return {link.rows + lane}; }
  HWY_INLINE V weight(const Link<T>& link) const { return message(link)[labels]; }
  HWY_INLINE V cap(const Link<T>& link) const {
    return hn::Min(hn::Mul(weight(link), all(costs.cap)), all(costs.ceiling));
  }

  // Calls `body(b, cost(a, b))` for each label b of the other end, unless the costs are banded.
  template <class Body>
  HWY_INLINE void for_costs(const Link<T>& link, Index a, const Body& body) const {
    if (costs.kind == Kind::tables) {
      const T* row = link.table + a * labels * pack_lanes + lane;
      for (Index b = 0; b < labels; ++b) body(b, hn::Load(tag, row + b * pack_lanes));
      return;
    }
    const T* row = &costs.matrices[a * labels];
    const T* column = row + labels * labels;
    const V out = hn::Mul(weight(link), hn::Load(tag, link.outgoing + lane));
    const V in = hn::Sub(weight(link), out);
    for (Index b = 0, end = labels; b < end; ++b) {
      body(b, hn::MulAdd(out, all(row[b]), hn::Mul(in, all(column[b]))));
    }
  }

  // Memory delivers most if it is asked at an even pace, so each loop over labels asks for a
  // little.
  HWY_INLINE const T* rows_ahead(const Link<T>& link) const {
    const T* soon = link.rows + pack.ahead;
    hwy::Prefetch(soon + costs.weight_row());
    hwy::Prefetch(soon + costs.label_row());
    return soon;
  }

  // Sets `from` to the belief's share less what the edge brought, and returns its least entry.
  HWY_INLINE V leave_out(const Link<T>& link, Rows belief, V share) const {
    const Rows brought = message(link);
    const Rows rest = from;
    const T* soon = rows_ahead(link);
    V least = all(HUGE_VAL);
    for (Index a = 0, end = labels; a < end; ++a) {
      hwy::Prefetch(soon + a * pack_lanes);
      const V cost = hn::MulSub(share, belief[a], brought[a]);
      rest.set(a, cost);
      least = hn::Min(least, cost);
    }
    return least;
  }

  // Sets `near` to the weighted costs within the band, and readies `in` to be read that far out.
  void open_band(const Link<T>& link, Rows in, double outside) const {
    for (Index d = 0; d < costs.reach; ++d) near.set(d, hn::Mul(weight(link), all(costs.near[d])));
    in.fill(1 - costs.reach, 0, outside);
    in.fill(labels, labels + costs.reach - 1, outside);
  }

  // Calls `put(b, to(b))`, without the cap of banded costs and without subtracting anything.
  template <class Put>
  HWY_INLINE void convolve(const Link<T>& link, Rows in, const Put& put) const {
    const Index end = labels;
    const V step = hn::Mul(weight(link), all(costs.slope));
    if (costs.reach == 1) {
      for (Index b = 0; b < end; ++b) put(b, in[b]);
    } else if (costs.reach == 2) {
      V before = all(HUGE_VAL);
      V here = in[0];
      in.set(end, before);
      HWY_UNROLL(4)
      for (Index b = 0; b < end; ++b) {
        const V after = in[b + 1];
        put(b, hn::Min(here, hn::Add(hn::Min(before, after), step)));
        before = here;
        here = after;
      }
    } else {
      convolve_far(link, in);
      const Rows out = to;
      for (Index b = 0; b < end; ++b) put(b, out[b]);
    }
  }

  HWY_NOINLINE void convolve_far(const Link<T>& link, Rows in) const {
    const Rows out = to;
    const Index end = labels;
    const V step = hn::Mul(weight(link), all(costs.slope));
    if (!costs.banded()) {
      out.fill(0, end, HUGE_VAL);
      for (Index a = 0; a < end; ++a) {
        const V own = in[a];
        for_costs(link, a, [&](Index b, V cost) HWY_ATTR {
          out.set(b, hn::Min(out[b], hn::Add(own, cost)));
        });
      }
    } else if (costs.kind == Kind::linear) {
      // The two directions are independent, so that neither waits for its own last step.
      const Rows down = near;
      V rising = all(HUGE_VAL);
      V falling = rising;
      for (Index b = 0; b < end; ++b) {
        out.set(b, rising = hn::Min(in[b], hn::Add(rising, step)));
        down.set(end - 1 - b, falling = hn::Min(in[end - 1 - b], hn::Add(falling, step)));
      }
      for (Index b = 0; b < end; ++b) out.set(b, hn::Min(out[b], down[b]));
    } else if (costs.reach >= envelope_reach) {
      const T* weights = link.rows + costs.weight_row() + lane;
      for (std::size_t i = 0; i < hn::Lanes(tag); ++i) {
        lower_envelope(in.first + i, labels, pack_lanes, double{weights[i]} * costs.slope,
                       out.first + i);
      }
    } else {
      open_band(link, in, HUGE_VAL);
      const Rows band = near;
      for (Index b = 0, reach = costs.reach; b < end; ++b) {
        V best = in[b];
        for (Index d = 1; d < reach; ++d) {
          best = hn::Min(best, hn::Add(hn::Min(in[b - d], in[b + d]), band[d]));
        }
        out.set(b, best);
      }
    }
  }

  // Makes `to` the edge's message, and returns what had to be subtracted.
  V deliver(const Link<T>& link) const {
    const Rows out = to;
    const Rows sent = message(link);
    const V ceiling = all(costs.ceiling);
    V least = out[0];
    for (Index b = 1, end = labels; b < end; ++b) least = hn::Min(least, out[b]);
    for (Index b = 0, end = labels; b < end; ++b) {
      sent.set(b, hn::Min(hn::Sub(out[b], least), ceiling));
    }
    return least;
  }

  // `in` is like `from`, and `least` its least entry. Returns what was subtracted from the message.
  HWY_INLINE V send(const Link<T>& link, Rows in, V least) const {
    if (!costs.banded()) {
      convolve_far(link, in);
      return deliver(link);
    }
    const Rows sent = message(link);
    const V most = cap(link);
    const T* soon = pack.unary + pack.ahead;
    convolve(link, in, [=](Index b, V cost) HWY_ATTR {
      hwy::Prefetch(soon + b * pack_lanes);
      sent.set(b, hn::Min(hn::Sub(cost, least), most));
    });
    return least;
  }

  static constexpr typename Rows::Tag tag{};

  const Pack<T>& pack;
  const PackCosts<T>& costs;
  Index labels;
  Index lane;
  Rows from;  // With as many spare rows on either side.
  Rows near;
  Rows to;
};

}  // namespace kerf::inference::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
