#include "nodes/mixture/gaussians/expectation.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/mixture/gaussians/expectation.cpp"
#include <hwy/foreach_target.h>

#include "nodes/mixture/gaussians/few_channels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::mixture::HWY_NAMESPACE {

// Writes the factors that turn the posterior's roots into those of weighted probabilities. Returns
// the log-likelihood in bits.
float weigh(const Posterior& posterior, const float* weights, Index size, float* scales) {
  Floats bits = hn::Zero(f32);
  for (Index x = 0; x < size; x += lanes()) {
    const Floats weight = hn::IfThenElseZero(before(size, x), hn::Load(f32, weights + x));
    hn::Store(hn::Sqrt(hn::Div(weight, posterior.sum(x))), f32, scales + x);
    bits = hn::MulAdd(weight, posterior.log2_density(x), bits);
  }
  return sum_of(bits);
}

void add_whitened(Channels<0> samples, Index size, const Posterior& posterior, const float* scales,
                  int k, Component component, MomentSums<0>& sums) {
  StartList present;
  for (Index x = 0; x < size; x += lanes()) {
    present.add_if_any(hn::Gt(posterior.root(k, x), hn::Zero(f32)), x);
  }
  sums.add(k, present.starts(), [&](const Group<0>& group, auto* factors) HWY_ATTR {
    auto& roots = factors[0];
    for (int v = 0; v < group.size; ++v) {
      roots[v] = hn::Mul(posterior.root(k, group.x[v]), hn::Load(f32, scales + group.x[v]));
    }
    for (int i = 0; i < samples.count(); ++i) {
      whiten(samples, group, component, i, [&](int v, Floats white) HWY_ATTR {
        factors[1 + i][v] =
            hn::IfThenElseZero(hn::Gt(roots[v], hn::Zero(f32)), hn::Mul(roots[v], white));
      });
    }
  });
}

void expect_many_channels(const clustering::Weighted& samples, Index begin, Index end,
                          const Density& density, ExpectationOptions options,
                          std::span<double> totals) {
  MomentSums<0> sums(samples.channels(), density.components(), options.diagonal);
  Posterior posterior(density);
  StripBuffer<float> scales;
  const Strips strips(samples.grid());
  for (Index i = begin; i < end; ++i) {
    const Strip strip = strips[i];
    const Channels<0> channels(samples.samples(), strip);
    posterior.evaluate(channels, strip.size);
    options.hard ? posterior.pick() : posterior.share();
    totals.back() += weigh(posterior, samples.weights(strip), strip.size, scales.data());
    for (int k = 0; k < density.components(); ++k) {
      add_whitened(channels, strip.size, posterior, scales.data(), k, density[k], sums);
    }
  }
  sums.write(totals.data());
}

template <int Count>
void expect_few_channels(const clustering::Weighted& samples, Index begin, Index end,
                         const Density& density, bool hard, std::span<double> totals,
                         Context& context) {
  FewChannels<Count> step(density, hard, context);
  const Strips strips(samples.grid());
  for (Index i = begin; i < end; ++i) {
    const Strip strip = strips[i];
    for (Index x = 0; x < strip.size; x += step.block) {
      const Strip part{strip.row, strip.x + x, std::min(step.block, strip.size - x)};
      totals.back() += step.add({samples.samples(), part}, samples.weights(part), part.size);
    }
  }
  step.write(totals.data());
}

// `totals` gets each component's moments, and then the log-likelihood in bits.
void expect_strips(const clustering::Weighted& samples, Index begin, Index end,
                   const Density& density, ExpectationOptions options, std::span<double> totals,
                   Context& context) {
  if (samples.channels() != 1 && samples.channels() != 3) {
    return expect_many_channels(samples, begin, end, density, options, totals);
  }
  const auto kernel = samples.channels() == 3 ? expect_few_channels<3> : expect_few_channels<1>;
  kernel(samples, begin, end, density, options.hard, totals, context);
}

}  // namespace kerf::mixture::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::mixture {

HWY_EXPORT(expect_strips);

Expectation expectation(const clustering::Weighted& samples, const Density& density,
                        ExpectationOptions options, Context& context) {
  const Index terms = Moments::terms(samples.channels());
  const std::vector<double> zeros(terms * density.components() + 1);
  const auto chunk = [&](Index begin, Index end) {
    std::vector<double> sums = zeros;
    HWY_DYNAMIC_DISPATCH(expect_strips)(samples, begin, end, density, options, sums, context);
    return sums;
  };
  const Strips strips(samples.grid());
  const std::vector<double> sums =
      context.reduce(strips.size(), (strips.grain() + 1) / 2, zeros, chunk, add_each);

  Expectation found{};
  for (auto first = sums.begin(); first + 1 != sums.end(); first += terms) {
    found.whitened.push_back({std::vector<float>(samples.channels()), {first, first + terms}});
    found.count += *first;
  }
  found.log_likelihood = sums.back() * std::numbers::ln2 / found.count;
  return found;
}

}  // namespace kerf::mixture
#endif
