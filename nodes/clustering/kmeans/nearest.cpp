#include "nodes/clustering/kmeans/nearest.h"

#include "nodes/clustering/labelling.h"
#include "nodes/features/finite.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/clustering/kmeans/nearest.cpp"
#include <hwy/foreach_target.h>

#include "nodes/clustering/kmeans/distances-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::clustering::HWY_NAMESPACE {

template <int Count>
struct LabelStep {
  template <int Vectors>
  HWY_INLINE Floats at(Index x) const {
    std::array<Least, Vectors> nearest;
    for (int v = 0; v < Vectors; ++v)
      nearest[v] = {splat(hwy::HighestValue<float>()), hn::Zero(i32)};
    constexpr int together = Count > 0 ? 1 : Vectors > 1 ? 2 : 4;
    for (int first = 0; first < k; first += together) {
      std::array<const float*, together> points;  // The last centre fills what is left.
      for (int p = 0; p < together; ++p)
        points[p] = centers + Index{std::min(first + p, k - 1)} * samples.channels();
      const Index ahead = (block_vectors + first / together % block_vectors) * lanes();
      const auto distances = samples.template squared<Vectors>(x, points, ahead);
      for (int p = 0; p < together; ++p) {
        for (int v = 0; v < Vectors; ++v) nearest[v].offer(first + p, distances[p][v]);
      }
    }
    Floats sum = hn::Zero(f32);
    for (int v = 0; v < Vectors; ++v) {
      hn::Store(nearest[v].index, i32, labels + x + v * lanes());
      sum = hn::MulAdd(nearest[v].value, hn::Load(f32, weights + x + v * lanes()), sum);
    }
    return sum;
  }

  Distances<Count> samples;
  const float* weights;
  const float* centers;
  int k;
  std::int32_t* labels;
};

float label_strip(const Features& samples, const float* weights, Strip strip,
                  std::span<const float> centers, std::int32_t* labels) {
  const auto k = static_cast<int>(centers.size() / samples.channels());
  return samples.channels() == 3
             ? sum_blocks(strip.size,
                          LabelStep<3>{{samples, strip}, weights, centers.data(), k, labels})
             : sum_blocks(strip.size,
                          LabelStep<0>{{samples, strip}, weights, centers.data(), k, labels});
}

}  // namespace kerf::clustering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::clustering {

HWY_EXPORT(label_strip);

float find_nearest(const Weighted& samples, Strip strip, std::span<const float> centers,
                   std::int32_t* labels) {
  return HWY_DYNAMIC_DISPATCH(label_strip)(samples.samples(), samples.weights(strip), strip,
                                           centers, labels);
}

Labels assign(const Features& samples, std::span<const float> centers, const Mask* mask,
              Context& context) {
  if (mask != nullptr) require_same_shape(mask->grid(), "mask", samples.grid(), "samples");
  const auto outside = static_cast<std::int32_t>(centers.size() / samples.channels());
  const Weighted each_once(samples);
  Labels labels(samples.grid(), context);
  for_strips(samples.grid(), context, [&](Strip strip) {
    const auto inside = [&](Index x) { return mask == nullptr || strip.of(*mask)[x]; };
    features::require_finite(samples, strip, inside);
    find_nearest(each_once, strip, centers, strip.of(labels));
    if (mask != nullptr) label_outside(*mask, strip, outside, strip.of(labels));
  });
  return labels;
}

}  // namespace kerf::clustering
#endif
