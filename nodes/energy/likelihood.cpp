#include "nodes/energy/likelihood.h"

#include <numbers>

#include "nodes/energy/label_range.h"
#include "nodes/features/finite.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/energy/likelihood.cpp"
#include <hwy/foreach_target.h>

#include "nodes/mixture/gaussians/density-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::energy::HWY_NAMESPACE {

using namespace mixture::HWY_NAMESPACE;

HWY_INLINE Lanes allows(int label, const std::int32_t* seeds) {
  return hn::Or(equal_to(0, seeds), equal_to(label + 1, seeds));
}

// The densities are summed relative to the greatest so far, so that none underflows. One loop for
// each component keeps the chains of dependent instructions short enough to overlap.
template <int Count>
void sum_densities(Channels<Count> samples, Starts starts, const mixture::Density& density,
                   float* HWY_RESTRICT least, float* HWY_RESTRICT sums) {
  for_each_cost(samples, starts, density[0], [&](Index x, Floats cost) HWY_ATTR {
    hn::Store(cost, f32, least + x);
    hn::Store(splat(1), f32, sums + x);
  });
  StripBuffer<float> gaps;
  for (int k = 1; k < density.components(); ++k) {
    for_each_cost(samples, starts, density[k], [&](Index x, Floats cost) HWY_ATTR {
      const Floats before = hn::Load(f32, least + x);
      hn::Store(hn::Sub(cost, before), f32, &gaps[x]);
      hn::Store(hn::Min(cost, before), f32, least + x);
    });
    for (const Index x : starts) {
      const Floats gap = hn::Load(f32, &gaps[x]);
      const Floats ratio = exp2_of(hn::Or(gap, splat(-0.0F)));
      const Floats sum = hn::Load(f32, sums + x);
      hn::Store(hn::IfThenElse(hn::Lt(gap, hn::Zero(f32)), hn::MulAdd(sum, ratio, splat(1)),
                               hn::Add(sum, ratio)),
                f32, sums + x);
    }
  }
}

template <int Count>
void label_costs_in(Channels<Count> samples, Index size, const mixture::Density& density, int label,
                    const std::int32_t* seeds, float* HWY_RESTRICT costs) {
  const Floats forbidden = splat(std::numeric_limits<float>::infinity());
  const Floats farthest = splat(1e30F);  // Also stands for what has overflowed.
  StartList allowed;
  for (Index x = 0; x < size; x += lanes()) {
    const Lanes here = allows(label, seeds + x);
    allowed.add_if_any(here, x);
    hn::Store(hn::IfThenElse(here, splat(cost_without_model), forbidden), f32, costs + x);
  }
  if (density.components() == 0) return;

  StripBuffer<float> least;
  StripBuffer<float> sums;
  sum_densities(samples, allowed.starts(), density, least.data(), sums.data());
  for (const Index x : allowed.starts()) {
    const Floats bits = hn::Sub(hn::Load(f32, &least[x]), log2_of(hn::Load(f32, &sums[x])));
    const Floats nats = hn::Mul(bits, splat(std::numbers::ln2_v<float>));
    const Floats cost = hn::IfThenElse(hn::Lt(nats, farthest), nats, farthest);
    hn::Store(hn::IfThenElse(allows(label, seeds + x), cost, forbidden), f32, costs + x);
  }
}

void label_costs(const Features& samples, Strip strip, const mixture::Density& density, int label,
                 const std::int32_t* seeds, float* costs) {
  if (samples.channels() == 3) {
    label_costs_in<3>({samples, strip}, strip.size, density, label, seeds, costs);
  } else {
    label_costs_in<0>({samples, strip}, strip.size, density, label, seeds, costs);
  }
}

}  // namespace kerf::energy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::energy {

HWY_EXPORT(label_costs);

Unary likelihood(const Features& samples, std::span<const Mixture> models, const Seeds* fixed,
                 Context& context) {
  const Grid& grid = samples.grid();
  if (models.empty()) throw Error("'models' is empty. Give one mixture for each label.");
  if (fixed != nullptr) require_same_shape(fixed->grid(), "fixed", grid, "samples");
  const std::vector<mixture::Density> densities = mixture::densities_for(samples, models);
  const auto labels = static_cast<int>(models.size());
  static constexpr StripBuffer<std::int32_t> unmarked{};

  Unary unary(grid, labels, context);
  for_strips(grid, context, [&](Strip strip) {
    const std::int32_t* seeds = fixed != nullptr ? strip.of(*fixed) : unmarked.data();
    for (int label = 0; label < labels; ++label) {
      HWY_DYNAMIC_DISPATCH(label_costs)
      (samples, strip, densities[label], label, seeds, strip.of(unary, label));
    }
    // Checked last, when the strip is in the cache.
    features::require_finite(samples, strip);
    if (fixed != nullptr) require_seeds(*fixed, strip, labels);
  });
  return unary;
}

}  // namespace kerf::energy
#endif
