// Where the sums over a window of mean shift are kept.

// NOLINTNEXTLINE(readability-redundant-preprocessor): Highway includes this once per target.
#if defined(KERF_CLUSTERING_SHIFTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KERF_CLUSTERING_SHIFTS_INL_H
#undef KERF_CLUSTERING_SHIFTS_INL_H
#else
#define KERF_CLUSTERING_SHIFTS_INL_H
#endif

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::clustering::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// A vector of partial sums for each of some terms. Those of a vector of windows lie side by side.
class Terms {
 public:
  static constexpr int weight = 0;
  static constexpr int moment = 1;  // Of x, y and z, from the window's first pixel.
  static constexpr int shift = 4;   // Of each channel, towards the point.

  static Index room_for(int channels) { return (shift + channels) * lanes() * lanes(); }
  Terms(float* aligned, Index window) : first_(aligned + window * lanes()) {}

  HWY_INLINE Floats get(int term) const { return hn::Load(f32, first_ + term * lanes() * lanes()); }
  HWY_INLINE void set(int term, Floats sums) const {
    hn::Store(sums, f32, first_ + term * lanes() * lanes());
  }
  HWY_INLINE void add(int term, Floats more) const { set(term, hn::Add(get(term), more)); }

  // The sums of all the windows, from the first one on, one in each lane. Adding neighbouring lanes
  // of two vectors at once takes a third of the work of summing each vector alone.
  template <int Windows = hn::MaxLanes(f32)>
  HWY_INLINE Floats totals(int term) const {
#if HWY_TARGET != HWY_SCALAR
    if constexpr (Windows > 1) {
      const Floats low = totals<Windows / 2>(term);
      const Floats high = Terms(first_, Windows / 2).totals<Windows / 2>(term);
#if HWY_TARGET == HWY_AVX2  // It is slow to pick lanes from both halves of a vector.
      if constexpr (Windows == 8) {
        return hn::Add(hn::ConcatLowerLower(f32, high, low), hn::ConcatUpperUpper(f32, high, low));
      }
      if constexpr (Windows == 4) {
        const hn::Repartition<double, FloatTag> pairs;
        const auto a = hn::BitCast(pairs, low);
        const auto b = hn::BitCast(pairs, high);
        return hn::Add(hn::BitCast(f32, hn::InterleaveLower(pairs, a, b)),
                       hn::BitCast(f32, hn::InterleaveUpper(pairs, a, b)));
      }
      return hn::Add(hn::InterleaveLower(f32, low, high), hn::InterleaveUpper(f32, low, high));
#else
      return hn::Add(hn::ConcatEven(f32, high, low), hn::ConcatOdd(f32, high, low));
#endif
    }
#endif
    return get(term);
  }

 private:
  float* first_;
};

// A point's channels, which lie `stride` apart.
struct Strided {
  float one(int channel) const { return first[channel * stride]; }
  HWY_INLINE Floats operator[](int channel) const { return splat(one(channel)); }

  const float* first;
  Index stride;
};

// The shifts of `Count` channels, in registers.
template <int Count>
class FewShifts {
 public:
  HWY_INLINE FewShifts(const Planes<float>& samples, const Planes<float>& /*same*/, Strided point,
                       Terms terms)
      : plane_pitch_(samples.plane_pitch()), terms_(terms) {
    for (int c = 0; c < Count; ++c) {
      point_[c] = point[c];
      sums_[c] = hn::Zero(f32);
    }
  }

  HWY_INLINE Floats squared_distances(const float* pixels) {
    for (int c = 0; c < Count; ++c) {
      back_[c] = hn::Sub(point_[c], hn::LoadU(f32, pixels + c * plane_pitch_));
    }
    Floats sum = hn::Mul(back_[0], back_[0]);
    for (int c = 1; c < Count; ++c) sum = hn::MulAdd(back_[c], back_[c], sum);
    return sum;
  }
  template <class AnyWeights>
  HWY_INLINE void add(const AnyWeights& weights, const float* /*pixels*/) {
    for (int c = 0; c < Count; ++c) sums_[c] = weights.add(sums_[c], back_[c]);
  }
  HWY_INLINE void finish() const {
    for (int c = 0; c < Count; ++c) terms_.set(Terms::shift + c, sums_[c]);
  }

 private:
  Index plane_pitch_;
  Terms terms_;
  std::array<Floats, Count> point_;
  std::array<Floats, Count> back_;
  std::array<Floats, Count> sums_;
};

// The same for any number, in memory. If `averaged` are other planes, their point is 0.
class ManyShifts {
 public:
  HWY_INLINE ManyShifts(const Planes<float>& samples, const Planes<float>& averaged, Strided point,
                        Terms terms)
      : samples_(samples), averaged_(averaged), point_(point), terms_(terms) {
    for (int c = 0; c < averaged.channels(); ++c) terms.set(Terms::shift + c, hn::Zero(f32));
  }

  HWY_INLINE Floats squared_distances(const float* pixels) const {
    Floats sum = hn::Zero(f32);
    for (int c = 0; c < samples_.channels(); ++c, pixels += samples_.plane_pitch()) {
      const Floats back = hn::Sub(point_[c], hn::LoadU(f32, pixels));
      sum = hn::MulAdd(back, back, sum);
    }
    return sum;
  }
  template <class AnyWeights>
  HWY_INLINE void add(const AnyWeights& weights, const float* pixels) const {
    const float* values = averaged_.row(0) + (pixels - samples_.row(0));
    for (int c = 0; c < averaged_.channels(); ++c, values += averaged_.plane_pitch()) {
      const Floats from = &averaged_ == &samples_ ? point_[c] : hn::Zero(f32);
      const Floats back = hn::Sub(from, hn::LoadU(f32, values));
      terms_.set(Terms::shift + c, weights.add(terms_.get(Terms::shift + c), back));
    }
  }
  void finish() const {}

 private:
  const Planes<float>& samples_;
  const Planes<float>& averaged_;
  Strided point_;
  Terms terms_;
};

}  // namespace kerf::clustering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
