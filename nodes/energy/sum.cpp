#include "nodes/energy/sum.h"

#include <cmath>

#include "nodes/energy/edges.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/energy/sum.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::energy::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// In doubles, so that whole-numbered costs add up exactly.
double sum_exactly(StripBuffer<float>& terms, Index size) {
  const hn::CappedTag<double, KERF_ALIGNMENT / sizeof(double)> f64;
  const hn::Rebind<float, decltype(f64)> narrow;
  std::fill_n(terms.begin() + size, hn::Lanes(f64), 0.0F);
  auto sum = hn::Zero(f64);
  for (Index x = 0; x < size; x += static_cast<Index>(hn::Lanes(f64))) {
    sum = hn::Add(sum, hn::PromoteTo(f64, hn::Load(narrow, terms.data() + x)));
  }
  return hn::GetLane(hn::SumOfLanes(f64, sum));
}

double sum_unary(const Unary& unary, Strip strip, const std::int32_t* labels) {
  const Channels<0> costs(unary, strip);
  StripBuffer<float> paid;
  if (costs.count() > 4) {  // Then most planes are better left unread.
    for (Index x = 0; x < strip.size; ++x) paid[x] = costs.one(x, labels[x]);
    return sum_exactly(paid, strip.size);
  }
  for (Index x = 0; x < strip.size; x += lanes()) {
    Floats cost = costs.at(x, 0);
    for (int label = 1; label < costs.count(); ++label) {
      cost = hn::IfThenElse(equal_to(label, labels + x), costs.at(x, label), cost);
    }
    hn::Store(cost, f32, paid.data() + x);
  }
  return sum_exactly(paid, strip.size);
}

// The sum of weight * min(slope * |a - b|^power, cap).
double sum_steps(const float* weights, const std::int32_t* labels, const std::int32_t* neighbours,
                 Index size, const LabelCosts& costs) {
  const hn::CappedTag<double, KERF_ALIGNMENT / sizeof(double)> f64;
  const hn::Rebind<float, decltype(f64)> narrow;
  const hn::Rebind<std::int32_t, decltype(f64)> whole;
  const bool squared = costs.kind() == LabelCosts::Kind::quadratic;
  const auto slope = hn::Set(f64, costs.slope());
  const auto cap = hn::Set(f64, costs.cap());
  auto sum = hn::Zero(f64);
  for (Index x = 0; x < size; x += static_cast<Index>(hn::Lanes(f64))) {
    const auto gap = hn::Sub(hn::LoadU(whole, labels + x), hn::LoadU(whole, neighbours + x));
    const auto steps = hn::Abs(hn::PromoteTo(f64, gap));
    const auto cost = hn::Min(hn::Mul(squared ? hn::Mul(steps, steps) : steps, slope), cap);
    const auto pays = hn::And(hn::FirstN(f64, std::min<Index>(size - x, KERF_ALIGNMENT)),
                              hn::Gt(steps, hn::Zero(f64)));
    const auto weight = hn::PromoteTo(f64, hn::LoadU(narrow, weights + x));
    sum = hn::Add(sum, hn::IfThenElseZero(pays, hn::Mul(weight, cost)));
  }
  return hn::GetLane(hn::SumOfLanes(f64, sum));
}

}  // namespace kerf::energy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::energy {

HWY_EXPORT(sum_unary);
HWY_EXPORT(sum_steps);

double unary_sum(const Unary& unary, const Labels& labels, Strip strip) {
  return HWY_DYNAMIC_DISPATCH(sum_unary)(unary, strip, strip.of(labels));
}

double pairwise_sum(const Pairwise& pairwise, const LabelCosts& costs, const Labels& labels,
                    Strip strip) {
  double sum = 0;
  for (int k = 0; k < pairwise.channels(); ++k) {
    const Offset offset = pairwise.offsets()[k];
    const Edges edges(labels.grid(), strip, offset);
    if (edges.size() == 0) continue;
    const std::int32_t* own = strip.of(labels) + edges.begin;
    sum += HWY_DYNAMIC_DISPATCH(sum_steps)(strip.of(pairwise, k) + edges.begin, own,
                                           own + edges.step(labels.pitch(), offset), edges.size(),
                                           costs);
  }
  return sum;
}

}  // namespace kerf::energy
#endif
