// The E step for samples of one or three channels. A block of them is small enough that what is
// found for each component stays in the first cache until its moments are summed.
// NOLINTNEXTLINE(readability-redundant-preprocessor): Highway includes this once per target.
#if defined(KERF_MIXTURE_FEW_CHANNELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KERF_MIXTURE_FEW_CHANNELS_INL_H
#undef KERF_MIXTURE_FEW_CHANNELS_INL_H
#else
#define KERF_MIXTURE_FEW_CHANNELS_INL_H
#endif

#include "nodes/mixture/gaussians/moments-inl.h"
#include "nodes/mixture/gaussians/posterior-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::mixture::HWY_NAMESPACE {

template <int Count>
class FewChannels {
 public:
  static constexpr Index block = 256;

  FewChannels(const Density& density, bool hard, Context& context)
      : density_(density), hard_(hard), parts_(density.components(), context) {
    for (Part& part : parts_) part.sums.fill(hn::Zero(f32));
  }

  // Of at most `block` samples. Returns their log-likelihood in bits.
  float add(Channels<Count> samples, const float* weights, Index size) {
    vectors_ = (size + lanes() - 1) / lanes();
    for (Index v = 0, x = 0; x < size; ++v, x += lanes()) {
      // The lanes beyond the end repeat a sample, so that all is finite, and weigh nothing.
      const Lanes real = before(size, x);
      for (int c = 0; c < Count; ++c) {
        samples_[v][c] = hn::IfThenElse(real, samples.at(x, c), splat(samples.one(0, c)));
      }
      weights_[v] = hn::IfThenElseZero(real, hn::Load(f32, weights + x));
      least_[v] = splat(farthest);
      totals_[v] = hn::Zero(f32);
    }
    for (int k = 0; k < density_.components(); ++k) evaluate(density_[k], parts_[k]);
    for (Part& part : parts_) hard_ ? pick(part) : share(part);
    const float bits = normalize();
    for (Part& part : parts_) add_moments(part);
    return bits;
  }

  void write(double* totals) const {
    for (const Part& part : parts_) {
      for (const Floats sum : part.sums) *totals++ = sum_of(sum);
    }
  }

 private:
  template <class T>
  using PerVector = std::array<T, block / hn::MaxLanes(f32)>;
  using Point = std::array<Floats, Count>;

  struct Part {
    PerVector<Point> white;  // W (x - mean)
    PerVector<Floats> odds;  // Against the likeliest component; at first the cost.
    std::array<Floats, Moments::terms(Count)> sums;
  };

  void evaluate(Component component, Part& part) {
    // Copies can stay in registers, since no store could change them.
    std::array<float, Count> mean;
    std::array<float, Moments::term(Count, 0)> whitening;
    std::copy_n(component.mean, mean.size(), mean.begin());
    std::copy_n(component.whitening, whitening.size(), whitening.begin());
    for (Index v = 0, end = vectors_; v < end; ++v) {
      Point offset;
      Floats cost = splat(component.constant);
      for (int i = 0; i < Count; ++i) {
        offset[i] = hn::Sub(samples_[v][i], splat(mean[i]));
        Floats white = hn::Mul(splat(whitening[Moments::term(i, 0)]), offset[0]);
        for (int j = 1; j <= i; ++j) {
          white = hn::MulAdd(splat(whitening[Moments::term(i, j)]), offset[j], white);
        }
        part.white[v][i] = white;
        cost = hn::MulAdd(white, white, cost);
      }
      part.odds[v] = cost = hn::Min(cost, splat(farthest));
      least_[v] = hn::Min(least_[v], cost);
    }
  }

  void share(Part& part) {
    for (Index v = 0, end = vectors_; v < end; ++v) {
      const Floats gap = hn::Sub(least_[v], part.odds[v]);
      part.odds[v] = hn::IfThenElseZero(hn::Gt(gap, splat(-negligible_bits)), exp2_of(gap));
      totals_[v] = hn::Add(totals_[v], part.odds[v]);
    }
  }

  // The first of equals takes all.
  void pick(Part& part) {
    for (Index v = 0, end = vectors_; v < end; ++v) {
      const Floats left = hn::Sub(splat(1), totals_[v]);
      part.odds[v] = hn::IfThenElseZero(hn::Eq(least_[v], part.odds[v]), left);
      totals_[v] = hn::Add(totals_[v], part.odds[v]);
    }
  }

  // Makes the weights into the factors from odds to weighted probabilities.
  float normalize() {
    Floats bits = hn::Zero(f32);
    for (Index v = 0, end = vectors_; v < end; ++v) {
      bits = hn::MulAdd(weights_[v], hn::Sub(log2_of(totals_[v]), least_[v]), bits);
      weights_[v] = hn::Div(weights_[v], totals_[v]);
    }
    return sum_of(bits);
  }

  void add_moments(Part& part) const {
    std::array<Floats, Moments::terms(Count)> sums;
    HWY_UNROLL(10)
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = part.sums[i];
    for (Index v = 0, end = vectors_; v < end; ++v) {
      const Floats weight = hn::Mul(part.odds[v], weights_[v]);
      sums[0] = hn::Add(sums[0], weight);
      HWY_UNROLL(3)
      for (int i = 0; i < Count; ++i) {
        const Floats weighted = hn::Mul(weight, part.white[v][i]);
        const Index row = Moments::term(i + 1, 0);
        sums[row] = hn::Add(sums[row], weighted);
        HWY_UNROLL(3)
        for (int j = 0; j <= i; ++j) {
          sums[row + 1 + j] = hn::MulAdd(weighted, part.white[v][j], sums[row + 1 + j]);
        }
      }
    }
    HWY_UNROLL(10)
    for (std::size_t i = 0; i < sums.size(); ++i) part.sums[i] = sums[i];
  }

  PerVector<Point> samples_;
  PerVector<Floats> weights_;
  PerVector<Floats> least_;   // Of the costs.
  PerVector<Floats> totals_;  // Of the odds.
  const Density& density_;
  bool hard_;
  Buffer<Part> parts_;
  Index vectors_ = 0;
};

}  // namespace kerf::mixture::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
