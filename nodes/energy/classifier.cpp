#include "nodes/energy/classifier.h"

#include <kerf/room.h>

#include <cmath>
#include <numbers>

#include "nodes/features/finite.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/energy/classifier.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::energy::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

HWY_INLINE Floats natural_log(Floats x) {
  return hn::Mul(log2_of(x), splat(std::numbers::ln2_v<float>));
}

// These two work in place.
void costs_of_probabilities(Unary& unary, Strip strip, float dearest) {
  const Channels<0> shares(unary, strip);
  for (Index x = 0; x < strip.size; x += lanes()) {
    Floats sum = splat(0);
    for (int l = 0; l < shares.count(); ++l) sum = hn::Add(sum, shares.at(x, l));
    const Lanes blank = hn::Eq(sum, splat(0));
    const Floats whole =
        natural_log(hn::IfThenElse(blank, splat(static_cast<float>(shares.count())), sum));
    for (int l = 0; l < shares.count(); ++l) {
      const Floats share = hn::IfThenElse(blank, splat(1), shares.at(x, l));
      const Floats cost = hn::Min(hn::Sub(whole, natural_log(share)), splat(dearest));
      hn::Store(hn::IfThenElse(hn::Gt(share, splat(0)), hn::Max(cost, splat(0)), splat(dearest)),
                f32, strip.of(unary, l) + x);
    }
  }
}

void costs_of_logits(Unary& unary, Strip strip, float dearest) {
  const Channels<0> logits(unary, strip);
  for (Index x = 0; x < strip.size; x += lanes()) {
    Floats top = logits.at(x, 0);
    for (int l = 1; l < logits.count(); ++l) top = hn::Max(top, logits.at(x, l));
    Floats sum = splat(0);
    for (int l = 0; l < logits.count(); ++l) {
      const Floats logit = logits.at(x, l);
      const Floats gap = hn::IfThenZeroElse(hn::Eq(logit, top), hn::Sub(top, logit));
      hn::Store(gap, f32, strip.of(unary, l) + x);
      sum = hn::Add(sum, exp2_of(hn::Mul(gap, splat(-std::numbers::log2e_v<float>))));
    }
    const Floats whole = natural_log(sum);
    for (int l = 0; l < logits.count(); ++l) {
      hn::Store(hn::Min(hn::Add(logits.at(x, l), whole), splat(dearest)), f32,
                strip.of(unary, l) + x);
    }
  }
}

// Keeps a probability above 0 from rounding to 0. Returns whether all are from 0 to `most`.
bool narrow_shares(const double* stored, Index size, double offset, double gain, double most,
                   float* HWY_RESTRICT to) {
  constexpr double smallest = std::numeric_limits<float>::min();
  Index sound = 0;
  for (Index x = 0; x < size; ++x) {
    const double share = (stored[x] - offset) * gain;
    sound += static_cast<Index>(share >= 1 - most) & static_cast<Index>(share <= most);
    const double least = share > 0 ? smallest : 0;
    to[x] = static_cast<float>(share > least ? share : least);
  }
  return sound == size;
}

}  // namespace kerf::energy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::energy {

HWY_EXPORT(costs_of_probabilities);
HWY_EXPORT(costs_of_logits);
HWY_EXPORT(narrow_shares);

namespace {

constexpr double most_probable = 1.001;  // Allows for a classifier's own rounding.

void read_probabilities(const Image& scores, Levels levels, Strip strip, Unary& unary) {
  const bool single = scores.channels() == 1;
  const double gain = 1 / (levels.white - levels.black);
  StripBuffer<double> stored;
  const auto narrow = [&](double offset, double factor, float* to) {
    return HWY_DYNAMIC_DISPATCH(narrow_shares)(stored.data(), strip.size, offset, factor,
                                               most_probable, to);
  };
  for (int c = 0; c < scores.channels(); ++c) {
    scores.read_part(strip.row, strip.x, strip.size, c, stored.data());
    if (single) narrow(levels.white, -gain, strip.of(unary, 0));
    float* to = strip.of(unary, single ? 1 : c);
    if (narrow(levels.black, gain, to)) continue;
    for (Index x = 0; x < strip.size; ++x) {
      const double share = (stored[x] - levels.black) * gain;
      if (share >= 1 - most_probable && share <= most_probable) continue;
      throw Error("the probability at ", features::place(scores.grid(), strip.row, strip.x + x),
                  " is ", std::isnan(share) ? "NaN" : concat(stored[x]), ", but must be from ",
                  levels.black, " to ", levels.white, ". If these are logits, give kind=logit.");
    }
  }
}

void read_logits(const Image& scores, Strip strip, Unary& unary) {
  const bool single = scores.channels() == 1;
  if (single) std::fill_n(strip.of(unary, 0), strip.size, 0.0F);
  for (int c = 0; c < scores.channels(); ++c) {
    float* to = strip.of(unary, single ? 1 : c);
    scores.read_part(strip.row, strip.x, strip.size, c, to);
    const Index x = std::find_if(to, to + strip.size, [](float z) { return std::isnan(z); }) - to;
    if (x == strip.size) continue;
    throw Error("the logit at ", features::place(scores.grid(), strip.row, strip.x + x),
                " is NaN.");
  }
}

}  // namespace

Unary classifier_costs(const Image& scores, const ClassifierOptions& options, Context& context) {
  Levels levels{0, options.white.value_or(1)};
  const bool scaled = scores.stated_levels() || !is_floating(scores.data().dtype());
  if (scaled && !options.white && !options.logits) levels = scores.levels(context);
  if (!scores.stated_levels()) levels.black = 0;
  if (!(levels.white > levels.black)) throw Error("'white' must be above ", levels.black, ".");

  const auto dearest = static_cast<float>(-std::log(options.floor));
  // With the scores themselves.
  require_room_for_floats(2, "a unary term", scores.grid(), scores.channels());
  Unary unary(scores.grid(), std::max(scores.channels(), 2), context);
  for_strips(scores.grid(), context, [&](Strip strip) {
    if (options.logits) {
      read_logits(scores, strip, unary);
      HWY_DYNAMIC_DISPATCH(costs_of_logits)(unary, strip, dearest);
    } else {
      read_probabilities(scores, levels, strip, unary);
      HWY_DYNAMIC_DISPATCH(costs_of_probabilities)(unary, strip, dearest);
    }
  });
  return unary;
}

}  // namespace kerf::energy
#endif
