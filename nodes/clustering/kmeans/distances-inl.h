// Squared distances from a few points to a few vectors of samples at once. They share each load,
// and their sums do not wait for each other.

// NOLINTNEXTLINE(readability-redundant-preprocessor): Highway includes this once per target.
#if defined(KERF_CLUSTERING_DISTANCES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KERF_CLUSTERING_DISTANCES_INL_H
#undef KERF_CLUSTERING_DISTANCES_INL_H
#else
#define KERF_CLUSTERING_DISTANCES_INL_H
#endif

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::clustering::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

inline constexpr int block_vectors = 4;

template <int Count>
class Distances {
 public:
  Distances(const Planes<float>& planes, Strip strip)
      : first_(strip.of(planes)), plane_pitch_(planes.plane_pitch()), count_(planes.channels()) {}

  int channels() const { return Count > 0 ? Count : count_; }

  // Differences, unlike dot products, keep their precision far from the origin. Many channels are
  // more streams than the processor follows by itself, so it is told to fetch what lies `ahead`.
  template <int Vectors, std::size_t Points>
  HWY_INLINE auto squared(Index x, const std::array<const float*, Points>& points,
                          Index ahead) const {
    std::array<std::array<Floats, Vectors>, Points> sums;
    for (std::size_t i = 0; i < Points * Vectors; ++i)
      sums[i / Vectors][i % Vectors] = hn::Zero(f32);
    const float* values = first_ + x;
    for (int c = 0; c < channels(); ++c, values += plane_pitch_) {
      if (Count == 0) __builtin_prefetch(values + ahead);
      for (int v = 0; v < Vectors; ++v) {
        const Floats value = hn::Load(f32, values + v * lanes());
        for (std::size_t p = 0; p < Points; ++p) {
          const Floats difference = hn::Sub(splat(points[p][c]), value);
          sums[p][v] = hn::MulAdd(difference, difference, sums[p][v]);
        }
      }
    }
    return sums;
  }

 private:
  const float* first_;
  Index plane_pitch_;
  int count_;
};

// The sum of `step.at<Vectors>(x)` over `size` samples: in blocks, and then vector by vector.
template <class Step>
HWY_INLINE float sum_blocks(Index size, const Step& step) {
  Floats sum = hn::Zero(f32);
  Index x = 0;
  for (; x + block_vectors * lanes() <= size; x += block_vectors * lanes()) {
    sum = hn::Add(sum, step.template at<block_vectors>(x));
  }
  for (; x < size; x += lanes()) {
    sum = hn::Add(sum, hn::IfThenElseZero(before(size, x), step.template at<1>(x)));
  }
  return sum_of(sum);
}

}  // namespace kerf::clustering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
