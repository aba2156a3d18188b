#include "nodes/clustering/sums.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/clustering/sums.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/bits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::clustering::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

template <int Count>
void move_changed(Channels<Count> samples, const float* weights, Index size,
                  const std::int32_t* fresh, std::int32_t* labels, double* HWY_RESTRICT sums) {
  const Index terms = samples.count() + 1;
  for (Index first = 0; first < size; first += 64) {
    std::uint64_t changed = 0;
    for (Index x = first; x < std::min(first + 64, size); x += lanes()) {
      const auto differs = hn::Ne(hn::Load(i32, labels + x), hn::Load(i32, fresh + x));
      changed |= bits_of(i32, differs) << (x - first);
    }
    if (size - first < 64) changed &= (std::uint64_t{1} << (size - first)) - 1;
    while (changed != 0) {
      const Index x = first + pop_lowest(changed);
      double* from = sums + (labels[x] + 1) * terms;
      double* to = sums + (fresh[x] + 1) * terms;
      labels[x] = fresh[x];
      const double weight = weights[x];
      from[0] -= weight;
      to[0] += weight;
      for (int c = 0; c < samples.count(); ++c) {
        const double value = weight * samples.one(x, c);
        from[1 + c] -= value;
        to[1 + c] += value;
      }
    }
  }
}

void relabel_strip(const Weighted& weighted, Strip strip, const std::int32_t* fresh,
                   std::int32_t* labels, double* sums) {
  const Features& samples = weighted.samples();
  const float* weights = weighted.weights(strip);
  if (samples.channels() == 3)
    return move_changed<3>({samples, strip}, weights, strip.size, fresh, labels, sums);
  move_changed<0>({samples, strip}, weights, strip.size, fresh, labels, sums);
}

}  // namespace kerf::clustering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::clustering {

HWY_EXPORT(relabel_strip);

std::vector<float> LabelSums::means() const {
  std::vector<float> means;
  for (Index label = 0; label < count(); ++label) {
    if (weight(label) == 0) continue;
    for (int c = 0; c < terms_ - 1; ++c) means.push_back(static_cast<float>(mean(label, c)));
  }
  return means;
}

void LabelSums::relabel(const Weighted& samples, Strip strip, const std::int32_t* fresh,
                        std::int32_t* labels) {
  HWY_DYNAMIC_DISPATCH(relabel_strip)(samples, strip, fresh, labels, sums_.data());
}

LabelSums sum_by_label(const Weighted& samples, const Labels& labels, Index count,
                       Context& context) {
  return sum_over_strips(samples.grid(), LabelSums(count, samples.channels()), count, context,
                         [&](Strip strip, LabelSums& sums) {
                           StripBuffer<std::int32_t> none;
                           none.fill(-1);
                           sums.relabel(samples, strip, strip.of(labels), none.data());
                         });
}

}  // namespace kerf::clustering
#endif
