#include "nodes/energy/add.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/energy/add.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::energy::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

void add_costs(const float* a, const float* b, float weight, Index size, float* sum) {
  const Floats forbidden = splat(std::numeric_limits<float>::infinity());
  for (Index x = 0; x < size; x += lanes()) {
    const Floats other = hn::Load(f32, b + x);
    const Floats cost = hn::MulAdd(other, splat(weight), hn::Load(f32, a + x));
    hn::Store(hn::IfThenElse(hn::Eq(other, forbidden), forbidden, cost), f32, sum + x);
  }
}

}  // namespace kerf::energy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::energy {

HWY_EXPORT(add_costs);

namespace {

Unary add_in_doubles(const Unary& a, const Unary& b, double weight, Context& context) {
  Planes<double> sum(a.grid(), a.labels(), context);
  for_strips(a.grid(), context, [&](Strip strip) {
    StripBuffer<double> other;
    for (int label = 0; label < a.labels(); ++label) {
      double* to = strip.of(sum, label);
      a.exact().read_part(strip.row, strip.x, strip.size, label, to);
      b.exact().read_part(strip.row, strip.x, strip.size, label, other.data());
      for (Index x = 0; x < strip.size; ++x) {
        to[x] = other[x] == HUGE_VAL ? HUGE_VAL : to[x] + weight * other[x];
      }
    }
  });
  return {sum, context};
}

}  // namespace

Unary add(const Unary& a, const Unary& b, double weight, Context& context) {
  require_same_shape(b.grid(), "b", a.grid(), "a");
  if (a.labels() != b.labels()) {
    throw Error("'a' has costs for ", a.labels(), " labels, but 'b' for ", b.labels(),
                ". They must have the same labels.");
  }
  if (a.exact().data().dtype() != KERF_FLOAT32 || b.exact().data().dtype() != KERF_FLOAT32) {
    return add_in_doubles(a, b, weight, context);
  }
  Unary sum(a.grid(), a.labels(), context);
  for_strips(a.grid(), context, [&](Strip strip) {
    for (int label = 0; label < a.labels(); ++label) {
      HWY_DYNAMIC_DISPATCH(add_costs)
      (strip.of(a, label), strip.of(b, label), static_cast<float>(weight), strip.size,
       strip.of(sum, label));
    }
  });
  return sum;
}

}  // namespace kerf::energy
#endif
