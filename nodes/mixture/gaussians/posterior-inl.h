// How likely it is that each component of a Density made each sample of a strip.

// NOLINTNEXTLINE(readability-redundant-preprocessor): Highway includes this once per target.
#if defined(KERF_MIXTURE_POSTERIOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KERF_MIXTURE_POSTERIOR_INL_H
#undef KERF_MIXTURE_POSTERIOR_INL_H
#else
#define KERF_MIXTURE_POSTERIOR_INL_H
#endif

#include "nodes/mixture/gaussians/density-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::mixture::HWY_NAMESPACE {

// The highest cost, which also stands for NaN and for what has overflowed.
inline constexpr float farthest = 1e30F;
// A smaller share is lost in a float's rounding. As 0, it lets whole vectors be skipped.
inline constexpr float negligible_bits = 24;

// After `evaluate`, and then `share` or `pick`, component k's probability is root(k, x)^2 / sum(x).
// Roots, because they are what a weighted product of two factors needs.
class Posterior {
 public:
  explicit Posterior(const Density& density) : density_(density), roots_(density.components()) {}

  template <int Count>
  void evaluate(Channels<Count> samples, Index size) {
    size_ = size;
    StartList all;
    const Floats most = splat(farthest);
    for (Index x = 0; x < size; x += lanes()) {
      all.add_if_any(hn::FirstN(f32, 1), x);
      hn::Store(most, f32, &least_[x]);
      hn::Store(hn::Zero(i32), i32, &likeliest_[x]);
    }
    for (int k = 0; k < density_.components(); ++k) {
      float* costs = roots_[k].data();
      const int number = density_.number_in_mixture(k);
      for_each_cost(samples, all.starts(), density_[k], [&](Index x, Floats cost) HWY_ATTR {
        cost = hn::IfThenElse(hn::Lt(cost, most), cost, most);
        Least best{hn::Load(f32, &least_[x]), likeliest(x)};
        best.offer(number, cost);
        hn::Store(cost, f32, costs + x);
        hn::Store(best.value, f32, &least_[x]);
        hn::Store(best.index, i32, &likeliest_[x]);
      });
    }
  }

  // By Bayes' rule.
  void share() {
    const Index size = size_;
    for (Index x = 0; x < size; x += lanes()) hn::Store(hn::Zero(f32), f32, &sums_[x]);
    for (StripBuffer<float>& roots : roots_) {
      for (Index x = 0; x < size; x += lanes()) {
        const Floats gap = hn::Sub(hn::Load(f32, &least_[x]), hn::Load(f32, &roots[x]));
        const Floats power = exp2_of(hn::Mul(gap, splat(0.5F)));
        const Floats kept = hn::IfThenElseZero(hn::Gt(gap, splat(-negligible_bits)), power);
        hn::Store(kept, f32, &roots[x]);
        hn::Store(hn::MulAdd(kept, kept, sum(x)), f32, &sums_[x]);
      }
    }
  }

  // All to the likeliest.
  void pick() {
    for (Index x = 0; x < size_; x += lanes()) {
      hn::Store(splat(1), f32, &sums_[x]);
      for (int k = 0; k < density_.components(); ++k) {
        const Lanes own = equal_to(density_.number_in_mixture(k), &likeliest_[x]);
        hn::Store(hn::IfThenElseZero(own, splat(1)), f32, &roots_[k][x]);
      }
    }
  }

  // As the mixture numbers them.
  HWY_INLINE Ints likeliest(Index x) const { return hn::Load(i32, &likeliest_[x]); }
  HWY_INLINE Floats root(int k, Index x) const { return hn::Load(f32, &roots_[k][x]); }
  HWY_INLINE Floats sum(Index x) const { return hn::Load(f32, &sums_[x]); }
  HWY_INLINE Floats log2_density(Index x) const {
    return hn::Sub(log2_of(sum(x)), hn::Load(f32, &least_[x]));
  }

 private:
  StripBuffer<float> least_;
  StripBuffer<float> sums_;
  StripBuffer<std::int32_t> likeliest_;
  const Density& density_;
  std::vector<StripBuffer<float>> roots_;  // Until `share` or `pick`, the costs.
  Index size_ = 0;
};

}  // namespace kerf::mixture::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
