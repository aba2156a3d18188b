#include "nodes/stereo/scanline.h"

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/stereo/scanline.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::stereo::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

inline constexpr Index census_reach = 2;
inline constexpr Index census_side = 2 * census_reach + 1;

// A difference costs nothing up to `noise`, and `share` from `limit` beyond that.
struct CutOff {
  HWY_INLINE Floats add(Floats difference, Floats sum) const {
    const Floats excess = hn::Max(hn::Sub(difference, splat(noise)), hn::Zero(f32));
    return hn::MulAdd(hn::Min(excess, splat(limit)), splat(share / limit), sum);
  }

  float limit;
  float share;
  float noise = 0;
};
inline constexpr CutOff by_color{10, 0.2F};
inline constexpr CutOff by_x_gradient{2, 0.4F, 0.25F};
inline constexpr CutOff by_y_gradient{2, 0.15F, 0.5F};
inline constexpr CutOff by_census{8, 0.2F};

void describe(const Scanline& line, Context& context) {
  const Features& view = *line.view;
  const Index width = view.grid().width();
  const Index pitch = view.pitch() + KERF_ALIGNMENT;
  const Buffer<float> window(census_side * pitch, context);
  std::ranges::fill(window, 0.0F);
  for (Index i = 0; i < census_side; ++i) {
    const Index row = std::clamp<Index>(line.row + i - census_reach, 0, view.grid().height() - 1);
    float* gray = &window[i * pitch + census_reach];
    for (int c = 0; c < view.channels(); ++c) {
      const float* color = view.row(row, c);
      for (Index x = 0; x < width; ++x) gray[x] += color[x];
    }
    std::fill_n(gray - census_reach, census_reach, gray[0]);
    std::fill_n(gray + width, census_reach, gray[width - 1]);
  }
  const auto channels = static_cast<float>(view.channels());
  for (Index x = 0; x < width; x += lanes()) {
    const float* middle = &window[census_reach * pitch + census_reach + x];
    // Less than a grey level would let the sensor's own pattern order the pixels of a plain wall.
    const Floats centre = hn::Sub(hn::LoadU(f32, middle), splat(0.8F * channels));
    Ints bits = hn::Zero(i32);
    for (Index i = 0; i < census_side * census_side; ++i) {
      const Floats other = hn::LoadU(f32, &window[i / census_side * pitch + i % census_side + x]);
      const auto darker = hn::RebindMask(i32, hn::Lt(other, centre));
      bits = hn::Sub(hn::Add(bits, bits), hn::VecFromMask(i32, darker));
    }
    hn::Store(bits, i32, &line.census[x]);
    const auto slope = [&](Index step) HWY_ATTR {
      const Floats rise = hn::Sub(hn::LoadU(f32, middle + step), hn::LoadU(f32, middle - step));
      return hn::Mul(rise, splat(0.5F / channels));
    };
    hn::Store(slope(1), f32, &line.along_x[x]);
    hn::Store(slope(pitch), f32, &line.along_y[x]);
  }
}

void compare(const Scanline& own, const Scanline& other, Index first, Index begin, Index end,
             Index shift, float* to) {
  const hn::RebindToUnsigned<decltype(i32)> u32;
  const int channels = own.view->channels();
  const Channels<0> colors(*own.view, {own.row, 0, 0});
  const Channels<0> other_colors(*other.view, {other.row, 0, 0});
  // The first vector may start before `begin`, and so read into the other row's padding.
  for (Index i = begin / lanes() * lanes(); begin < end && i < end; i += lanes()) {
    const Index x = first + i;
    const auto gap = [&](const Buffer<float>& a, const Buffer<float>& b) HWY_ATTR {
      return hn::AbsDiff(hn::LoadU(f32, a.data() + x), hn::LoadU(f32, b.data() + x + shift));
    };
    Floats color = hn::Zero(f32);
    for (int c = 0; c < channels; ++c) {
      color = hn::Add(color, hn::AbsDiff(colors.at(x, c), other_colors.at(x + shift, c)));
    }
    const Ints unlike = hn::Xor(hn::LoadU(i32, own.census.data() + x),
                                hn::LoadU(i32, other.census.data() + x + shift));
    const Ints bits = hn::BitCast(i32, hn::PopulationCount(hn::BitCast(u32, unlike)));
    Floats cost = by_census.add(hn::ConvertTo(f32, bits), hn::Zero(f32));
    cost = by_color.add(hn::Mul(color, splat(1 / static_cast<float>(channels))), cost);
    cost = by_x_gradient.add(gap(own.along_x, other.along_x), cost);
    hn::Store(by_y_gradient.add(gap(own.along_y, other.along_y), cost), f32, to + i);
  }
}

}  // namespace kerf::stereo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::stereo {

HWY_EXPORT(describe);
HWY_EXPORT(compare);

Scanline::Scanline(const Features& picture, Index y, Context& context)
    : view(&picture),
      row(y),
      along_x(picture.pitch() + KERF_ALIGNMENT, context),
      along_y(along_x.size(), context),
      census(along_x.size(), context) {
  HWY_DYNAMIC_DISPATCH(describe)(*this, context);
}

void match(const Scanline& own, const Scanline& other, Index first, Index size, Index shift,
           float* to) {
  const Index begin = std::clamp<Index>(-shift - first, 0, size);
  const Index end = std::clamp<Index>(own.view->grid().width() - shift - first, begin, size);
  HWY_DYNAMIC_DISPATCH(compare)(own, other, first, begin, end, shift, to);
  if (end - begin == size) return;
  // A pixel whose match lies beyond the other picture most likely goes with those beside it.
  const Index beside = std::min<Index>(end - begin, 16);
  const float* near = to + (begin > 0 ? begin : end - beside);
  const float sum = std::accumulate(near, near + beside, 0.0F);
  const float mean = beside > 0 ? sum / static_cast<float>(beside) : 0;
  std::fill(to, to + begin, mean);
  std::fill(to + end, to + size, mean);
}

}  // namespace kerf::stereo
#endif
