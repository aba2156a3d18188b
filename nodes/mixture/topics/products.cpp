#include "nodes/mixture/topics/products.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/mixture/topics/products.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::mixture::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// Independent sums, so that one does not wait for the last.
using Quartet = std::array<Floats, 4>;

HWY_INLINE Quartet zeros() { return {splat(0), splat(0), splat(0), splat(0)}; }

void combine_lanes(const Planes<float>& from, const float* matrix, Strip strip, Planes<float>& to) {
  const Channels<0> terms(from, strip);
  for (Index x = 0; x < strip.size; x += 4 * lanes()) {
    const float* factor = matrix;
    for (int b = 0; b < to.channels(); ++b) {
      Quartet sums = zeros();
      for (int a = 0; a < terms.count(); ++a, ++factor) {
        for (int v = 0; v < 4; ++v) {
          sums[v] = hn::MulAdd(splat(*factor), terms.at(x + v * lanes(), a), sums[v]);
        }
      }
      for (int v = 0; v < 4; ++v) hn::Store(sums[v], f32, strip.of(to, b) + x + v * lanes());
    }
  }
}

float dot_product(const float* a, const float* b, Index size) {
  Quartet sums = zeros();
  for (Index x = 0; x < size; x += 4 * lanes()) {
    for (int v = 0; v < 4; ++v) {
      const Index at = x + v * lanes();
      sums[v] = hn::MulAdd(hn::Load(f32, a + at), hn::Load(f32, b + at), sums[v]);
    }
  }
  return sum_of(hn::Add(hn::Add(sums[0], sums[1]), hn::Add(sums[2], sums[3])));
}

float divide_lanes(const float* counts, Index size, float* probabilities) {
  Floats bits = splat(0);
  for (Index x = 0; x < size; x += lanes()) {
    const Floats count = hn::Load(f32, counts + x);
    const Floats probability = hn::Max(hn::Load(f32, probabilities + x), splat(1e-20F));
    bits = hn::MulAdd(count, log2_of(probability), bits);
    hn::Store(hn::Div(count, probability), f32, probabilities + x);
  }
  return sum_of(bits);
}

}  // namespace kerf::mixture::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::mixture {

HWY_EXPORT(combine_lanes);
HWY_EXPORT(dot_product);
HWY_EXPORT(divide_lanes);

void combine(const Planes<float>& from, std::span<const float> matrix, Strip strip,
             Planes<float>& to) {
  HWY_DYNAMIC_DISPATCH(combine_lanes)(from, matrix.data(), strip, to);
}

void correlate(const Planes<float>& a, const Planes<float>& b, Strip strip, double* sums) {
  for (int j = 0; j < b.channels(); ++j) {
    for (int i = 0; i < a.channels(); ++i) {
      sums[i * b.channels() + j] +=
          HWY_DYNAMIC_DISPATCH(dot_product)(strip.of(a, i), strip.of(b, j), strip.size);
    }
  }
}

double divide_counts(const Planes<float>& counts, Strip strip, Planes<float>& probabilities) {
  double bits = 0;
  for (int c = 0; c < counts.channels(); ++c) {
    bits += HWY_DYNAMIC_DISPATCH(divide_lanes)(strip.of(counts, c), strip.size,
                                               strip.of(probabilities, c));
  }
  return bits * std::numbers::ln2;
}

}  // namespace kerf::mixture
#endif
