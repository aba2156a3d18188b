#include "nodes/stereo/matching.h"

#include <kerf/room.h>

#include <numeric>

#include "nodes/features/finite.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/stereo/matching.cpp"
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
inline constexpr CutOff by_color{10, 0.3F};
inline constexpr CutOff by_gradient{2, 0.4F, 0.25F};
inline constexpr CutOff by_census{8, 0.2F};

// One row of a view, as it is compared.
struct Scanline {
  Scanline(const Features& view, Index y, Context& context)
      : colors(view, {y, 0, view.grid().width()}),
        gradients(view.grid().width() + KERF_ALIGNMENT, context),
        census(gradients.size(), context) {
    const Index width = view.grid().width();
    const Index pitch = view.pitch() + KERF_ALIGNMENT;
    const Buffer<float> window(census_side * pitch, context);
    std::ranges::fill(window, 0.0F);
    for (Index i = 0; i < census_side; ++i) {
      const Index row = std::clamp<Index>(y + i - census_reach, 0, view.grid().height() - 1);
      float* gray = &window[i * pitch + census_reach];
      for (int c = 0; c < view.channels(); ++c) {
        const float* color = view.row(row, c);
        for (Index x = 0; x < width; ++x) gray[x] += color[x];
      }
      std::fill_n(gray - census_reach, census_reach, gray[0]);
      std::fill_n(gray + width, census_reach, gray[width - 1]);
    }
    // Less than a grey level would let the sensor's own pattern order the pixels of a plain wall.
    const Floats margin = splat(0.8F * static_cast<float>(view.channels()));
    for (Index x = 0; x < width; x += lanes()) {
      const float* middle = &window[census_reach * pitch + census_reach + x];
      const Floats centre = hn::Sub(hn::LoadU(f32, middle), margin);
      Ints bits = hn::Zero(i32);
      for (Index i = 0; i < census_side * census_side; ++i) {
        const Floats other = hn::LoadU(f32, &window[i / census_side * pitch + i % census_side + x]);
        const auto darker = hn::RebindMask(i32, hn::Lt(other, centre));
        bits = hn::Sub(hn::Add(bits, bits), hn::VecFromMask(i32, darker));
      }
      hn::Store(bits, i32, &census[x]);
      const Floats rise = hn::Sub(hn::LoadU(f32, middle + 1), hn::LoadU(f32, middle - 1));
      hn::Store(hn::Mul(rise, splat(0.5F / static_cast<float>(view.channels()))), f32,
                &gradients[x]);
    }
  }

  Channels<0> colors;
  Buffer<float> gradients;
  Buffer<std::int32_t> census;
};

void match_row(const Features& own_view, const Features& other_view, Index y, Index direction,
               Unary& costs, Context& context) {
  const hn::RebindToUnsigned<decltype(i32)> u32;
  const Scanline own(own_view, y, context);
  const Scanline other(other_view, y, context);
  const Index width = costs.grid().width();
  const int channels = own_view.channels();
  for (int d = 0; d < costs.labels(); ++d) {
    const Index shift = direction * d;
    const Index begin = std::clamp<Index>(-shift, 0, width);
    const Index end = std::clamp<Index>(width - shift, 0, width);
    float* to = costs.row(y, d);
    // The first vector may start before `begin`, and so read into the other row's padding.
    for (Index x = begin / lanes() * lanes(); x < end; x += lanes()) {
      Floats color = hn::Zero(f32);
      for (int c = 0; c < channels; ++c) {
        color = hn::Add(color, hn::AbsDiff(own.colors.at(x, c), other.colors.at(x + shift, c)));
      }
      const Floats gradient = hn::AbsDiff(hn::Load(f32, &own.gradients[x]),
                                          hn::LoadU(f32, other.gradients.data() + x + shift));
      const Ints unlike =
          hn::Xor(hn::Load(i32, &own.census[x]), hn::LoadU(i32, other.census.data() + x + shift));
      const Ints bits = hn::BitCast(i32, hn::PopulationCount(hn::BitCast(u32, unlike)));
      Floats cost = by_census.add(hn::ConvertTo(f32, bits), hn::Zero(f32));
      cost = by_color.add(hn::Mul(color, splat(1 / static_cast<float>(channels))), cost);
      hn::Store(by_gradient.add(gradient, cost), f32, to + x);
    }
    // A pixel whose match lies beyond the other picture most likely goes with those beside it.
    const Index beside = std::min<Index>(end - begin, 16);
    const float* first = to + (begin > 0 ? begin : end - beside);
    const float mean = std::accumulate(first, first + beside, 0.0F) / static_cast<float>(beside);
    std::fill(to, to + begin, mean);
    std::fill(to + end, to + width, mean);
  }
}

}  // namespace kerf::stereo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::stereo {

HWY_EXPORT(match_row);

Unary matching_costs(const Features& left, const Features& right, int disparities, View view,
                     Context& context) {
  const Grid& grid = view == View::left ? left.grid() : right.grid();
  require_same_shape(right.grid(), "right", left.grid(), "left");
  if (grid.rank() != 2) {
    throw Error("'left' is ", grid.size_text(), ", but stereo needs two flat pictures.");
  }
  if (left.channels() != right.channels()) {
    throw Error("'left' has ", left.channels(), " colour channels, but 'right' has ",
                right.channels(), ". Make both grey or both colour.");
  }
  if (disparities > grid.width()) {
    throw Error("'disparities' is ", disparities, ", but the pictures are only ", grid.width(),
                " pixels wide.");
  }
  features::require_finite(left, nullptr, context);
  features::require_finite(right, nullptr, context);
  // With those of the other view, their aggregated copies, and the messages of a solver.
  require_room_for_floats(8, "stereo", grid, disparities);
  Unary costs(grid, disparities, context);
  context.for_rows(grid, [&](Index y) {
    if (view == View::left) {
      HWY_DYNAMIC_DISPATCH(match_row)(left, right, y, -1, costs, context);
    } else {
      HWY_DYNAMIC_DISPATCH(match_row)(right, left, y, 1, costs, context);
    }
  });
  return costs;
}

}  // namespace kerf::stereo
#endif
