#include "nodes/inference/dense/dense_update.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/inference/dense/dense_update.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::inference::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

void mix(float sum_weight, const float* totals, float smooth_weight, const float* smooth,
         Index size, float* sums) {
  for (Index x = 0; x < size; x += lanes()) {
    Floats message = hn::Zero(f32);
    if (totals != nullptr) {
      message =
          hn::Mul(hn::Div(hn::Load(f32, sums + x), hn::Load(f32, totals + x)), splat(sum_weight));
    }
    if (smooth != nullptr) {
      message = hn::MulAdd(hn::Load(f32, smooth + x), splat(smooth_weight), message);
    }
    hn::Store(hn::IfThenElseZero(before(size, x), message), f32, sums + x);
  }
}

void charge(const Unary& unary, std::span<const float> relations, float total, Strip strip,
            Planes<float>& state) {
  const Channels<0> costs(unary, strip);
  const Channels<0> messages(state, strip);
  const Index count = costs.count();
  const Index plane = state.plane_pitch();
  std::vector<float> kept(relations.empty() ? 0 : count * lanes());
  float* to = strip.of(state);
  for (Index x = 0; x < strip.size; x += lanes()) {
    Floats rest = splat(total);
    for (int l = 1; l < count; ++l) rest = hn::Sub(rest, messages.at(x, l));
    hn::Store(rest, f32, to + x);
    for (int l = 0; l < count && !relations.empty(); ++l) {
      hn::StoreU(messages.at(x, l), f32, &kept[l * lanes()]);
    }
    for (int l = 0; l < count; ++l) {
      Floats cost = costs.at(x, l);
      if (relations.empty()) cost = hn::Sub(cost, messages.at(x, l));
      for (int m = 0; m < count && !relations.empty(); ++m) {
        cost =
            hn::MulAdd(hn::LoadU(f32, &kept[m * lanes()]), splat(relations[l * count + m]), cost);
      }
      hn::Store(cost, f32, to + l * plane + x);
    }
  }
}

Index soften(const Planes<float>& planes, Strip strip, Planes<float>& marginals, Labels* labels) {
  const Channels<0> costs(planes, strip);
  const Channels<0> odds(marginals, strip);
  const Index plane = marginals.plane_pitch();
  float* to = strip.of(marginals);
  for (Index x = 0; x < strip.size; x += lanes()) {
    Least least{costs.at(x, 0), hn::Zero(i32)};
    for (int l = 1; l < costs.count(); ++l) least.offer(l, costs.at(x, l));
    Lanes spoiled = hn::Not(hn::IsFinite(least.value));
    Floats sum = hn::Zero(f32);
    for (int l = 0; l < costs.count(); ++l) {
      spoiled = hn::Or(spoiled, hn::IsNaN(costs.at(x, l)));
      const Floats bits =
          hn::Mul(hn::Sub(least.value, costs.at(x, l)), splat(std::numbers::log2e_v<float>));
      const Floats one = hn::IfThenElseZero(hn::Gt(bits, splat(-64)), exp2_of(bits));
      hn::Store(one, f32, to + l * plane + x);
      sum = hn::Add(sum, one);
    }
    spoiled = hn::And(spoiled, before(strip.size, x));
    if (!hn::AllFalse(f32, spoiled)) return x + hn::FindFirstTrue(f32, spoiled);
    const Floats scale = hn::Div(splat(1), sum);
    for (int l = 0; l < costs.count(); ++l) {
      hn::Store(hn::Mul(odds.at(x, l), scale), f32, to + l * plane + x);
    }
    if (labels != nullptr) hn::Store(least.index, i32, strip.of(*labels) + x);
  }
  return -1;
}

}  // namespace kerf::inference::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::inference {

HWY_EXPORT(mix);
HWY_EXPORT(charge);
HWY_EXPORT(soften);

void mix_messages(float sum_weight, const float* totals, float smooth_weight, const float* smooth,
                  Index size, float* sums) {
  HWY_DYNAMIC_DISPATCH(mix)(sum_weight, totals, smooth_weight, smooth, size, sums);
}

void messages_to_costs(const Unary& unary, std::span<const float> relations, float total,
                       Strip strip, Planes<float>& state) {
  HWY_DYNAMIC_DISPATCH(charge)(unary, relations, total, strip, state);
}

Index costs_to_marginals(const Planes<float>& costs, Strip strip, Planes<float>& marginals,
                         Labels* labels) {
  return HWY_DYNAMIC_DISPATCH(soften)(costs, strip, marginals, labels);
}

}  // namespace kerf::inference
#endif
