// Mean shift for the pixels of one strip.

// NOLINTNEXTLINE(readability-redundant-preprocessor): Highway includes this once per target.
#if defined(KERF_CLUSTERING_CLIMBER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KERF_CLUSTERING_CLIMBER_INL_H
#undef KERF_CLUSTERING_CLIMBER_INL_H
#else
#define KERF_CLUSTERING_CLIMBER_INL_H
#endif

#include <numeric>

#include "nodes/clustering/mean_shift/window-inl.h"
#include "nodes/features/bits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::clustering::HWY_NAMESPACE {

// Pixels of one strip on their way. Each is a column of a table: its x in the strip, its offset
// from there along x, y and z, which stays exact in a grid of any size, and its features.
class Walkers {
 public:
  static constexpr int home = 0;
  static constexpr int offset = 1;
  static constexpr int value = 4;
  static constexpr Index stride = Strip::max_size + KERF_ALIGNMENT / sizeof(float);

  Walkers(int channels, Context& context) : table_((value + channels) * stride, context) {}

  float* row(int row) const { return &table_[row * stride]; }
  HWY_INLINE Floats at(int which, Index i) const { return hn::Load(f32, row(which) + i); }
  Index home_of(Index i) const { return static_cast<Index>(row(home)[i]); }

  // Appends some of the vector of walkers at `i`. It may be one of this table, from its end on.
  HWY_INLINE void take(const Walkers& from, Index i, Lanes which) {
    const float* walkers = from.row(0) + i;
    float* to = row(0) + size;
    for (Index at = 0, end = table_.size(); at < end; at += stride) {
      store_chosen(hn::Load(f32, walkers + at), which, to + at);
    }
    size += count_of(which);
  }

  Index size = 0;

 private:
  Buffer<float> table_;
};

// A vector of walkers steps at a time. Only the sums over their windows are taken one by one.
class StripClimber {
 public:
  StripClimber(const Source& source, int most_channels, Context& context)
      : source_(source),
        samples_(source.samples),
        shape_(source.shape),
        moving_(samples_.channels(), context),
        done_(samples_.channels(), context),
        room_(Terms::room_for(most_channels), context) {
    std::fill(room_.begin(), room_.end(), 0.0F);
  }

  void climb(Strip strip, const MeanShiftOptions& options, Features& modes) {
    start(strip);
    const Floats least = splat(static_cast<float>(options.tolerance * options.tolerance));
    for (int round = 1; round <= options.iterations && moving_.size > 0; ++round) {
      for (Index i = 0, size = std::exchange(moving_.size, 0); i < size; i += lanes()) {
        sum_windows(source_, moving_, i, size);
        const Lanes goes_on = hn::Gt(step(i), least);
        done_.take(moving_, i, hn::AndNot(goes_on, before(size, i)));
        moving_.take(moving_, i, hn::And(goes_on, before(size, i)));
      }
    }
    for (Index i = 0; i < moving_.size; i += lanes())
      done_.take(moving_, i, before(moving_.size, i));
    for (int c = 0; c < modes.channels(); ++c) {
      float* to = strip.of(modes, c);
      for (Index i = 0; i < done_.size; ++i)
        to[done_.home_of(i)] = done_.row(Walkers::value + c)[i];
    }
  }

  // After a climb. A window that holds nothing leaves its pixel's own colour.
  void average(const Source& source, Planes<float>& means) {
    const Planes<float>& colors = source.averaged;
    for (Index i = 0; i < done_.size; i += lanes()) {
      sum_windows(source, done_, i, done_.size);
      const Terms terms(room_.data(), 0);
      const Floats weight = terms.totals(Terms::weight);
      for (int c = 0; c < colors.channels(); ++c) {
        alignas(KERF_ALIGNMENT) PerLane<float> mean;
        hn::Store(hn::Div(hn::Neg(terms.totals(Terms::shift + c)), weight), f32, mean.data());
        for (Index lane = 0; lane < std::min(lanes(), done_.size - i); ++lane) {
          const Index x = done_.home_of(i + lane);
          strip_.of(means, c)[x] = std::isnan(mean[lane]) ? strip_.of(colors, c)[x] : mean[lane];
        }
      }
    }
  }

 private:
  template <class T>
  using PerLane = std::array<T, hn::MaxLanes(f32)>;

  void start(Strip strip) {
    strip_ = strip;
    moving_.size = done_.size = 0;
    std::iota(moving_.row(Walkers::home), moving_.row(Walkers::home) + strip.size, 0);
    std::fill(moving_.row(Walkers::offset), moving_.row(Walkers::value), 0.0F);
    for (int c = 0; c < samples_.channels(); ++c) {
      std::copy_n(strip.of(samples_, c), strip.size, moving_.row(Walkers::value + c));
    }
    for (Index i = 0; i < strip.size; i += lanes()) {
      moving_.take(moving_, i,
                   hn::AndNot(hn::IsNaN(moving_.at(Walkers::value, i)), before(strip.size, i)));
    }
  }

  void sum_windows(const Source& source, const Walkers& walkers, Index i, Index size) {
    const Triple<Index> origin{strip_.x, strip_.row % shape_.extent[1],
                               strip_.row / shape_.extent[1]};
    alignas(KERF_ALIGNMENT) Triple<PerLane<std::int32_t>> firsts;
    alignas(KERF_ALIGNMENT) Triple<PerLane<std::int32_t>> sizes;
    alignas(KERF_ALIGNMENT) Triple<PerLane<float>> centers;
    for (int axis = 0; axis < 3; ++axis) {
      const Floats home = axis == 0 ? walkers.at(Walkers::home, i) : hn::Zero(f32);
      const Floats at = walkers.at(Walkers::offset + axis, i);
      const Floats reach = splat(shape_.reach[axis]);
      const Floats lowest = hn::Sub(splat(-origin[axis]), home);
      const Floats highest = hn::Sub(splat(shape_.extent[axis] - 1 - origin[axis]), home);
      const Floats first = hn::Max(hn::Ceil(hn::Sub(at, reach)), lowest);
      const Floats end = hn::Add(hn::Min(hn::Floor(hn::Add(at, reach)), highest), splat(1));
      hn::Store(hn::ConvertTo(i32, hn::Add(home, first)), i32, firsts[axis].data());
      hn::Store(hn::ConvertTo(i32, hn::Sub(end, first)), i32, sizes[axis].data());
      hn::Store(hn::Sub(at, first), f32, centers[axis].data());
      hn::Store(first, f32, corners_[axis].data());
    }
    const Index pitch = samples_.pitch();
    const Index base = strip_.row * pitch + strip_.x;
    for (Index n = 0, count = std::min(lanes(), size - i); n < count; ++n) {
      const Window window{
          base + (firsts[2][n] * shape_.extent[1] + firsts[1][n]) * pitch + firsts[0][n],
          {sizes[0][n], sizes[1][n], sizes[2][n]},
          {centers[0][n], centers[1][n], centers[2][n]},
          {walkers.row(Walkers::value) + i + n, Walkers::stride}};
      source.sum(source, window, Terms(room_.data(), n));
    }
  }

  // Moves the walkers at `i` to their means. Returns the squared lengths, in bandwidths.
  HWY_INLINE Floats step(Index i) {
    const Terms terms(room_.data(), 0);
    const Floats weight = terms.totals(Terms::weight);
    const Lanes moves = hn::Gt(weight, hn::Zero(f32));
    const Floats share = hn::IfThenElseZero(moves, hn::Div(splat(source_.shift_unit), weight));
    Floats length = hn::Zero(f32);
    for (int c = 0; c < samples_.channels(); ++c) {
      const Floats back = hn::Mul(terms.totals(Terms::shift + c), share);
      hn::Store(hn::Sub(moving_.at(Walkers::value + c, i), back), f32,
                moving_.row(Walkers::value + c) + i);
      length = hn::MulAdd(back, back, length);
    }
    length = hn::Mul(length, splat(shape_.per_squared_value));
    for (int axis = 0; axis < samples_.grid().rank(); ++axis) {
      const Floats old = moving_.at(Walkers::offset + axis, i);
      const Floats mean = hn::Add(hn::Load(f32, corners_[axis].data()),
                                  hn::Div(terms.totals(Terms::moment + axis), weight));
      const Floats fresh = hn::IfThenElse(moves, mean, old);
      hn::Store(fresh, f32, moving_.row(Walkers::offset + axis) + i);
      const Floats shift = hn::Sub(fresh, old);
      length = hn::MulAdd(hn::Mul(shift, shift), splat(shape_.per_squared_pixel[axis]), length);
    }
    return length;
  }

  const Source& source_;
  const Planes<float>& samples_;
  const KernelShape& shape_;
  Strip strip_{};
  Walkers moving_;
  Walkers done_;
  Buffer<float> room_;
  // Of the last windows: each one's first pixel from its walker's home.
  alignas(KERF_ALIGNMENT) Triple<PerLane<float>> corners_{};
};

}  // namespace kerf::clustering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
