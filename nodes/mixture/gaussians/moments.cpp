#include "nodes/mixture/gaussians/moments.h"

#include <cmath>

#include "nodes/features/finite.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/mixture/gaussians/moments.cpp"
#include <hwy/foreach_target.h>

#include "nodes/mixture/gaussians/moments-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::mixture::HWY_NAMESPACE {

// Samples of other labels get -1.
template <int Count>
void assign(Channels<Count> samples, Starts starts, const Density& density, int label,
            const std::int32_t* labels, std::int32_t* HWY_RESTRICT components) {
  StripBuffer<float> least;
  for_each_cost(samples, starts, density[0], [&](Index x, Floats cost) HWY_ATTR {
    const Lanes own = equal_to(label, labels + x);
    hn::Store(hn::IfThenElse(own, cost, splat(-std::numeric_limits<float>::infinity())), f32,
              &least[x]);
    hn::Store(hn::IfThenZeroElse(hn::RebindMask(i32, own), hn::Set(i32, -1)), i32, components + x);
  });
  for (int k = 1; k < density.components(); ++k) {
    for_each_cost(samples, starts, density[k], [&](Index x, Floats cost) HWY_ATTR {
      Least best{hn::Load(f32, &least[x]), hn::Load(i32, components + x)};
      best.offer(k, cost);
      hn::Store(best.value, f32, &least[x]);
      hn::Store(best.index, i32, components + x);
    });
  }
}

template <int Count>
void accumulate(Channels<Count> samples, Starts labelled, const std::int32_t* components, int k,
                const float* origin, MomentSums<Count>& sums) {
  StartList present;
  for (const Index x : labelled) present.add_if_any(equal_to(k, components + x), x);
  sums.add(k, present.starts(), [&](const Group<Count>& group, auto* factors) HWY_ATTR {
    for (int v = 0; v < group.size; ++v) {
      const Lanes own = equal_to(k, components + group.x[v]);
      factors[0][v] = hn::IfThenElseZero(own, splat(1));
      for (int i = 0; i < samples.count(); ++i) {
        const Floats offset = hn::Sub(samples.at(group.x[v], i), splat(origin[i]));
        factors[1 + i][v] = hn::IfThenElseZero(own, offset);
      }
    }
  });
}

// Adds one label's sums over the strips [begin, end) to `totals`, component by component. They are
// few enough for floats.
template <int Count>
void sum_label_in(const Features& samples, const clustering::Labelling& labels, Index begin,
                  Index end, int label, const Density& density, std::span<const Moments> moments,
                  double* totals) {
  MomentSums<Count> sums(samples.channels(), density.components(), false);
  StripBuffer<std::int32_t> read;
  StripBuffer<std::int32_t> components;
  const Strips strips(samples.grid());
  for (Index i = begin; i < end; ++i) {
    const Strip strip = strips[i];
    labels.read(strip, read);
    StartList labelled;
    for (Index x = 0; x < strip.size; x += lanes())
      labelled.add_if_any(equal_to(label, &read[x]), x);
    const Starts starts = labelled.starts();
    if (starts.empty()) continue;
    const Channels<Count> channels(samples, strip);
    assign(channels, starts, density, label, read.data(), components.data());
    for (int k = 0; k < density.components(); ++k) {
      accumulate(channels, starts, components.data(), k, moments[k].origin.data(), sums);
    }
  }
  sums.write(totals);
}

void sum_label(const Features& samples, const clustering::Labelling& labels, Index begin, Index end,
               int label, const Density& density, std::span<const Moments> moments,
               double* totals) {
  const auto kernel = samples.channels() == 3   ? sum_label_in<3>
                      : samples.channels() == 1 ? sum_label_in<1>
                                                : sum_label_in<0>;
  kernel(samples, labels, begin, end, label, density, moments, totals);
}

}  // namespace kerf::mixture::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::mixture {

HWY_EXPORT(sum_label);

namespace {

// Finds the sample that spoiled a sum.
[[noreturn]] void throw_not_finite(const Features& samples, const clustering::Labelling& labels,
                                   Context& context) {
  for_strips(samples.grid(), context, [&](Strip strip) {
    StripBuffer<std::int32_t> read;
    labels.read(strip, read);
    features::require_finite(samples, strip, [&](Index i) { return read[i] >= 0; });
  });
  throw Error("the samples lie too far from the models in 'start'. Leave that input out.");
}

}  // namespace

void sum_moments(const Features& samples, const clustering::Labelling& labels,
                 std::span<const Density> densities, std::vector<std::vector<Moments>>& moments,
                 Context& context) {
  const Index terms = Moments::terms(samples.channels());
  Index size = 0;
  for (const Density& density : densities) size += terms * density.components();

  const auto chunk = [&](Index begin, Index end) {
    std::vector<double> sums(size);
    double* next = sums.data();
    for (int label = 0; label < std::ssize(densities); ++label) {
      const Density& density = densities[label];
      if (density.components() == 0) continue;
      HWY_DYNAMIC_DISPATCH(sum_label)
      (samples, labels, begin, end, label, density, moments[label], next);
      next += terms * density.components();
    }
    return sums;
  };
  const Strips strips(samples.grid());
  const std::vector<double> sums =
      context.reduce(strips.size(), strips.grain(), std::vector<double>(size), chunk, add_each);
  if (!std::all_of(sums.begin(), sums.end(), [](double sum) { return std::isfinite(sum); })) {
    throw_not_finite(samples, labels, context);
  }

  auto next = sums.begin();
  for (std::vector<Moments>& of_label : moments) {
    for (Moments& component : of_label) {
      component.sums.assign(next, next + terms);
      next += terms;
    }
  }
}

}  // namespace kerf::mixture
#endif
