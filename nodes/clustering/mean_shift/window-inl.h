// One step of mean shift: weighted sums over the box of pixels around a point. A point that lies
// between pixels sees 2 * spatial of them in a row, so the usual bandwidths fill whole vectors.

// NOLINTNEXTLINE(readability-redundant-preprocessor): Highway includes this once per target.
#if defined(KERF_CLUSTERING_WINDOW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KERF_CLUSTERING_WINDOW_INL_H
#undef KERF_CLUSTERING_WINDOW_INL_H
#else
#define KERF_CLUSTERING_WINDOW_INL_H
#endif

#include <cmath>
#include <numbers>

#include "nodes/clustering/mean_shift/mean_shift.h"
#include "nodes/clustering/mean_shift/packed.h"
#include "nodes/clustering/mean_shift/shifts-inl.h"
#include "nodes/features/spacing.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::clustering::HWY_NAMESPACE {

// x, y, z.
template <class T>
using Triple = std::array<T, 3>;

struct KernelShape {
  KernelShape(const Grid& grid, const MeanShiftOptions& options) : extent(grid.extent()) {
    const bool gaussian = options.kernel == Kernel::gaussian;
    const features::PerAxis spacing = features::relative_spacing(grid);
    for (int axis = 0; axis < grid.rank(); ++axis) {
      const double bandwidth = options.spatial / spacing[axis];
      reach[axis] =
          static_cast<float>(std::min<double>(gaussian ? 2 * bandwidth : bandwidth, extent[axis]));
      per_squared_pixel[axis] = static_cast<float>(1 / (bandwidth * bandwidth));
    }
    squared_reach = static_cast<float>((gaussian ? 9 : 1) * options.range * options.range);
    per_squared_value = static_cast<float>(1 / (options.range * options.range));
  }

  Triple<Index> extent;
  Triple<float> reach{};
  Triple<float> per_squared_pixel{};  // Into squared bandwidths.
  float squared_reach;
  float per_squared_value;
};

// AVX-512 adds under a mask in one instruction, where the others would have to blend.
template <class Which, class Vector>
HWY_INLINE Vector add_where(Which which, Vector sum, Vector values) {
  if constexpr (HWY_TARGET <= HWY_AVX3) return hn::IfThenElse(which, hn::Add(sum, values), sum);
  return hn::Add(sum, hn::IfThenElseZero(which, values));
}

// The weights of one vector of pixels. What lies in the other lanes may be NaN.
template <bool Gaussian>
struct Weights {
  HWY_INLINE Floats add(Floats sum, Floats values) const {
    return add_where(inside, sum, Gaussian ? hn::Mul(values, weights) : values);
  }

  Lanes inside;
  Floats weights;
};

struct Window {
  Index first;  // The place of its first pixel in a plane.
  Triple<std::int32_t> size;
  Triple<float> center;  // Where the point is, from the first pixel.
  Strided value;
};

// What windows look at, and the function that sums one.
struct Source {
  const Planes<float>& samples;  // NaN outside the mask, which is near to nothing.
  const Planes<float>& averaged;
  const PackedSamples* packed;
  KernelShape shape;
  void (*sum)(const Source&, const Window&, Terms);
  float shift_unit = 1;
};

// It keeps what it can in memory, so that the inner loop has all the registers.
template <bool Gaussian, class Shifts>
void sum_window(const Source& source, const Window& window, Terms terms) {
  const Planes<float>& samples = source.samples;
  const KernelShape& shape = source.shape;
  constexpr float to_exponent = -0.5F * std::numbers::log2e_v<float>;
  const auto apart = [&](int axis, int place) {
    const float distance = static_cast<float>(place) - window.center[axis];
    return distance * distance * shape.per_squared_pixel[axis];
  };
  Shifts shifts(samples, source.averaged, window.value, terms);
  const Floats zero = hn::Zero(f32);
  for (int term = 0; term < Terms::shift; ++term) terms.set(term, zero);
  const Index pitch = samples.pitch();
  for (int z = 0; z < window.size[2]; ++z) {
    for (Index x = 0; x < window.size[0]; x += lanes()) {
      const Ints columns = positions_from(x);
      const Floats xs = hn::ConvertTo(f32, columns);
      const auto within = hn::RebindMask(f32, hn::Lt(columns, hn::Set(i32, window.size[0])));
      const Floats limit = hn::IfThenElse(within, splat(shape.squared_reach), splat(-1));
      const Floats dx = hn::Sub(xs, splat(window.center[0]));
      const Floats across =
          hn::MulAdd(hn::Mul(dx, dx), splat(shape.per_squared_pixel[0]), splat(apart(2, z)));
      const float* pixels = samples.row(z * shape.extent[1]) + window.first + x;
      // The sum of the running sums weighs each row by its distance from the end.
      Floats column = zero;
      Floats from_end = zero;
      for (int y = 0; y < window.size[1]; ++y, pixels += pitch) {
        const Floats distances = shifts.squared_distances(pixels);
        Weights<Gaussian> weights{hn::Le(distances, limit), zero};
        if constexpr (Gaussian) {
          const Floats joint = hn::MulAdd(distances, splat(shape.per_squared_value),
                                          hn::Add(across, splat(apart(1, y))));
          weights.weights = exp2_of(hn::Mul(joint, splat(to_exponent)));
        }
        shifts.add(weights, pixels);
        column = weights.add(column, splat(1));
        from_end = hn::Add(from_end, column);
      }
      terms.add(Terms::weight, column);
      terms.add(Terms::moment, hn::Mul(column, xs));
      terms.add(Terms::moment + 1,
                hn::MulSub(column, hn::ConvertTo(f32, hn::Set(i32, window.size[1])), from_end));
      if (z > 0) terms.add(Terms::moment + 2, hn::Mul(column, splat(static_cast<float>(z))));
    }
  }
  shifts.finish();
}

}  // namespace kerf::clustering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
