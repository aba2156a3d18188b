// Evaluates a Density on vectors of samples.

// NOLINTNEXTLINE(readability-redundant-preprocessor): Highway includes this once per target.
#if defined(KERF_MIXTURE_DENSITY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KERF_MIXTURE_DENSITY_INL_H
#undef KERF_MIXTURE_DENSITY_INL_H
#else
#define KERF_MIXTURE_DENSITY_INL_H
#endif

#include "nodes/features/lanes-inl.h"
#include "nodes/mixture/gaussians/density.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::mixture::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// Vectors that are worked on together. With any number of channels the loops over them stay loops,
// and it takes several vectors to keep the multipliers busy. A short group repeats its last.
template <int Count>
struct Group {
  static constexpr int width = Count > 0 ? 1 : 8;
  using Vectors = std::array<Floats, width>;

  HWY_INLINE Group(Starts starts, std::size_t first)
      : size(Count > 0 ? 1
                       : static_cast<int>(std::min<std::size_t>(width, starts.size() - first))) {
    for (int v = 0; v < width; ++v) x[v] = starts[first + std::min(v, size - 1)];
  }

  int size;
  std::array<Index, width> x;
};

// Calls `visit(v, white)` with row i of W (x - mean) for each vector. Subtracting first keeps the
// precision of data with a large offset.
template <int Count, class Visit>
HWY_INLINE void whiten(Channels<Count> samples, const Group<Count>& group, Component component,
                       int i, const Visit& visit) {
  const float* row = component.whitening + i * (i + 1) / 2;
  const int first = Count == 0 && component.diagonal ? i : 0;
  const auto offset = [&](int v, int j) HWY_ATTR {
    return hn::Sub(samples.at(group.x[v], j), splat(component.mean[j]));
  };
  typename Group<Count>::Vectors white;
  HWY_UNROLL(8)
  for (int v = 0; v < Group<Count>::width; ++v)
    white[v] = hn::Mul(splat(row[first]), offset(v, first));
  for (int j = first + 1; j <= i; ++j) {
    HWY_UNROLL(8)
    for (int v = 0; v < Group<Count>::width; ++v) {
      white[v] = hn::MulAdd(splat(row[j]), offset(v, j), white[v]);
    }
  }
  HWY_UNROLL(8)
  for (int v = 0; v < Group<Count>::width; ++v) visit(v, white[v]);
}

// Calls `visit(x, cost)` for each start, with the component's cost in bits.
template <int Count, class Visit>
HWY_INLINE void for_each_cost(Channels<Count> samples, Starts starts, Component component,
                              const Visit& visit) {
  for (std::size_t first = 0; first < starts.size(); first += Group<Count>::width) {
    const Group<Count> group(starts, first);
    typename Group<Count>::Vectors costs;
    for (Floats& cost : costs) cost = splat(component.constant);
    for (int i = 0; i < samples.count(); ++i) {
      whiten(samples, group, component, i,
             [&](int v, Floats white) HWY_ATTR { costs[v] = hn::MulAdd(white, white, costs[v]); });
    }
    for (int v = 0; v < group.size; ++v) visit(group.x[v], costs[v]);
  }
}

}  // namespace kerf::mixture::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
