#include "nodes/select/sharpen/band.h"

#include <numbers>

#include "nodes/energy/edges.h"
#include "nodes/energy/lattice.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/select/sharpen/band.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::select::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// One probe as a strip sees it. Labels and floats have the same pitch, so `step` suits both.
struct Probe {
  Probe(const Labels& labels, Strip strip, Offset offset)
      : edges(labels.grid(), strip, offset), step(edges.rows * labels.pitch() + offset.x) {}

  // Only then may the vector at `x` be read.
  HWY_INLINE bool reaches(Index x) const {
    return std::max(x, edges.begin) < std::min(x + lanes(), edges.end);
  }
  HWY_INLINE Lanes inside(Index x) const {
    return hn::AndNot(before(edges.begin, x), before(edges.end, x));
  }

  energy::Edges edges;
  Index step;
};

HWY_INLINE Lanes same_labels(Ints a, Ints b) { return hn::RebindMask(f32, hn::Eq(a, b)); }

Index meet_rivals(const Labels& labels, const Seeds* fixed, std::span<const Offset> offsets,
                  Strip strip, std::int32_t* HWY_RESTRICT rivals) {
  const std::int32_t* own = strip.of(labels);
  std::copy_n(own, strip.size, rivals);
  for (Index k = std::ssize(offsets) - 1; k >= 0; --k) {
    const Probe probe(labels, strip, offsets[k]);
    for (Index x = 0; x < strip.size; x += lanes()) {
      if (!probe.reaches(x)) continue;
      const Ints met = hn::LoadU(i32, own + x + probe.step);
      const Lanes differs = hn::Not(same_labels(met, hn::Load(i32, own + x)));
      if (hn::AllFalse(f32, differs)) continue;
      const auto taken = hn::RebindMask(i32, hn::And(differs, probe.inside(x)));
      hn::Store(hn::IfThenElse(taken, met, hn::Load(i32, rivals + x)), i32, rivals + x);
    }
  }
  for (Index x = 0; fixed != nullptr && x < strip.size; ++x) {
    const std::int32_t label = own[x];
    const std::int32_t rival = rivals[x];
    rivals[x] = strip.of(*fixed)[x] == 0 ? rival : label;
  }
  Index count = 0;
  for (Index x = 0; x < strip.size; ++x) count += static_cast<Index>(rivals[x] != own[x]);
  return count;
}

void rival_odds(const Planes<float>& features, const Labels& labels, const std::int32_t* rivals,
                std::span<const Offset> offsets, Strip strip, float rate, float* odds) {
  const Channels<0> colors(features, strip);
  const std::int32_t* own = strip.of(labels);
  std::vector<Probe> probes;
  for (const Offset offset : offsets) probes.emplace_back(labels, strip, offset);
  for (Index x = 0; x < strip.size; x += lanes()) {
    const Ints label = hn::Load(i32, own + x);
    const Ints rival = hn::Load(i32, rivals + x);
    if (hn::AllFalse(f32, hn::AndNot(same_labels(label, rival), before(strip.size, x)))) continue;
    Floats own_sum = splat(1e-12F);
    Floats own_count = own_sum;
    Floats rival_sum = own_sum;
    Floats rival_count = own_sum;
    for (const Probe& probe : probes) {
      if (!probe.reaches(x)) continue;
      Floats squared = splat(0);
      for (int c = 0; c < colors.count(); ++c) {
        const Floats difference = hn::Sub(colors.at(x, c), colors.at(x + probe.step, c));
        squared = hn::MulAdd(difference, difference, squared);
      }
      const Floats root = hn::Div(splat(1), hn::Min(polynomial(squared, 1, rate), splat(1e4F)));
      const Floats likeness = hn::Mul(root, root);
      const Ints met = hn::LoadU(i32, own + x + probe.step);
      const Lanes inside = probe.inside(x);
      const Lanes is_own = hn::And(same_labels(met, label), inside);
      const Lanes is_rival = hn::And(same_labels(met, rival), inside);
      own_sum = hn::Add(own_sum, hn::IfThenElseZero(is_own, likeness));
      own_count = hn::Add(own_count, hn::IfThenElseZero(is_own, splat(1)));
      rival_sum = hn::Add(rival_sum, hn::IfThenElseZero(is_rival, likeness));
      rival_count = hn::Add(rival_count, hn::IfThenElseZero(is_rival, splat(1)));
    }
    const Floats ratio = hn::Div(hn::Mul(own_sum, rival_count), hn::Mul(rival_sum, own_count));
    hn::Store(hn::Mul(log2_of(ratio), splat(std::numbers::ln2_v<float>)), f32, odds + x);
  }
}

}  // namespace kerf::select::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::select {

HWY_EXPORT(meet_rivals);
HWY_EXPORT(rival_odds);

Probes::Probes(const Grid& grid, Offset reach) {
  for (const int ring : {1, 2}) {
    for (const Offset way : energy::neighbours(grid.rank(), true)) {
      for (const int times : {ring, -ring}) {
        offsets_.push_back(
            {times * way.x * reach.x, times * way.y * reach.y, times * way.z * reach.z});
      }
    }
  }
}

Index find_rivals(const Labels& labels, const Seeds* fixed, const Probes& probes, Strip strip,
                  Labels& rivals) {
  return HWY_DYNAMIC_DISPATCH(meet_rivals)(labels, fixed, probes.inner(), strip, strip.of(rivals));
}

void weigh_rivals(const Planes<float>& features, const Labels& labels, const Labels& rivals,
                  const Probes& probes, Strip strip, float rate, StripBuffer<float>& odds) {
  HWY_DYNAMIC_DISPATCH(rival_odds)
  (features, labels, strip.of(rivals), probes.all(), strip, rate, odds.data());
}

}  // namespace kerf::select
#endif
