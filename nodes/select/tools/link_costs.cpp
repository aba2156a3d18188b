#include "nodes/select/tools/link_costs.h"

#include <numbers>

#include "nodes/features/finite.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/select/tools/link_costs.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

#ifndef KERF_SELECT_LINK_PATCH
#define KERF_SELECT_LINK_PATCH
namespace kerf::select::links {

// A patch is a tile and its apron. Its rows follow each other without a gap, so a step is a number.
constexpr Index apron = 3;  // One pixel each to smooth, to differentiate and to find a crossing.
constexpr Index pitch = 128;
constexpr Index rows = ReadyRows::band + 2 * apron;
constexpr Index tile_width = pitch - 2 * apron;

// The gradients, in levels a pixel, at which fG and a crossing's fZ have fallen half way.
constexpr float fair_gradient = 8;
constexpr float noise_gradient = 2;

// The planes to work in. The last three describe the channel with the greatest gradient so far.
enum Plane : std::uint8_t { smooth, laplacian, along_x, along_y, crossing, planes };

}  // namespace kerf::select::links
#endif

HWY_BEFORE_NAMESPACE();
namespace kerf::select::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// The sum of three samples `step` apart, by 1, 2, 1.
HWY_INLINE Floats binomial(const float* at, Index step) {
  return hn::MulAdd(hn::LoadU(f32, at), splat(2),
                    hn::Add(hn::LoadU(f32, at - step), hn::LoadU(f32, at + step)));
}

// A row's first and last pixels take in the far ends of other rows, which spoils only the apron.
void smooth_and_bend(const float* from, Planes<float>& work) {
  using links::pitch;
  float* smooth = work.row(0, links::smooth);
  float* laplacian = work.row(0, links::laplacian);
  for (Index p = pitch; p < (links::rows - 1) * pitch; p += lanes()) {
    hn::Store(binomial(from + p, pitch), f32, laplacian + p);
  }
  for (Index p = pitch; p < (links::rows - 1) * pitch; p += lanes()) {
    hn::Store(hn::Mul(binomial(laplacian + p, 1), splat(1.0F / 16)), f32, smooth + p);
  }
  for (Index p = 2 * pitch; p < (links::rows - 2) * pitch; p += lanes()) {
    const Floats around = hn::Add(binomial(smooth + p, 1), binomial(smooth + p, pitch));
    hn::Store(hn::NegMulAdd(hn::Load(f32, smooth + p), splat(8), around), f32, laplacian + p);
  }
}

void keep_steepest(bool is_first, Planes<float>& work) {
  using links::pitch;
  const float* smooth = work.row(0, links::smooth);
  const float* laplacian = work.row(0, links::laplacian);
  float* along_x = work.row(0, links::along_x);
  float* along_y = work.row(0, links::along_y);
  float* crossing = work.row(0, links::crossing);
  for (Index p = links::apron * pitch; p < (links::rows - links::apron) * pitch; p += lanes()) {
    const float* at = smooth + p;
    Floats x = hn::Sub(binomial(at + 1, pitch), binomial(at - 1, pitch));
    Floats y = hn::Sub(binomial(at + pitch, 1), binomial(at - pitch, 1));
    // Of two neighbours with opposite signs, the one nearer to 0 has the crossing.
    const Floats own = hn::Load(f32, laplacian + p);
    Floats low = own;
    Floats high = own;
    for (const Index step : {-pitch, Index{-1}, Index{1}, pitch}) {
      low = hn::Min(low, hn::LoadU(f32, laplacian + p + step));
      high = hn::Max(high, hn::LoadU(f32, laplacian + p + step));
    }
    const Floats opposite = hn::Min(hn::Neg(low), high);
    const Lanes crosses = hn::And(hn::Ge(opposite, hn::Abs(own)), hn::Gt(opposite, splat(0)));
    Floats flag = hn::IfThenElseZero(crosses, splat(1));
    if (!is_first) {
      const Floats old_x = hn::Load(f32, along_x + p);
      const Floats old_y = hn::Load(f32, along_y + p);
      const Lanes steeper =
          hn::Gt(hn::MulAdd(x, x, hn::Mul(y, y)), hn::MulAdd(old_x, old_x, hn::Mul(old_y, old_y)));
      x = hn::IfThenElse(steeper, x, old_x);
      y = hn::IfThenElse(steeper, y, old_y);
      flag = hn::IfThenElse(steeper, flag, hn::Load(f32, crossing + p));
    }
    hn::Store(x, f32, along_x + p);
    hn::Store(y, f32, along_y + p);
    hn::Store(flag, f32, crossing + p);
  }
}

// The halves of one row of the patch, each in four bytes.
void price_row(const Planes<float>& work, Index row, std::int32_t* halves) {
  constexpr float root2 = std::numbers::sqrt2_v<float>;
  constexpr float range = LinkCosts::dearest_half - LinkCosts::least_half;
  for (Index i = 0; i < links::pitch; i += lanes()) {
    const Floats x = hn::Mul(hn::Load(f32, work.row(row, links::along_x) + i), splat(0.125F));
    const Floats y = hn::Mul(hn::Load(f32, work.row(row, links::along_y) + i), splat(0.125F));
    const Floats gradient = hn::Sqrt(hn::MulAdd(x, x, hn::Mul(y, y)));
    const Floats per_gradient = hn::Div(splat(1), hn::Add(gradient, splat(links::noise_gradient)));
    const Floats clear = hn::Mul(gradient, per_gradient);
    const Floats steep = hn::Div(gradient, hn::Add(gradient, splat(links::fair_gradient)));
    const Floats gain = hn::MulAdd(hn::Load(f32, work.row(row, links::crossing) + i), clear, steep);
    // The direction counts only as far as the gradient stands clear of noise.
    const Floats base =
        hn::NegMulAdd(gain, splat(0.43F * range),
                      hn::NegMulAdd(clear, splat(0.14F * range), splat(LinkCosts::dearest_half)));
    const Floats per_slope = hn::Mul(per_gradient, splat(0.14F * range));
    const auto half = [&](Floats slope, float length) HWY_ATTR {
      const Floats cost = hn::MulAdd(hn::Abs(slope), per_slope, hn::Mul(base, splat(length)));
      return hn::NearestInt(cost);
    };
    const Ints straight = hn::Or(half(x, 1), hn::ShiftLeft<8>(half(y, 1)));
    const Ints slanted =
        hn::Or(half(hn::Add(x, y), root2), hn::ShiftLeft<8>(half(hn::Sub(y, x), root2)));
    hn::StoreU(hn::Or(straight, hn::ShiftLeft<16>(slanted)), i32, halves + i);
  }
}

void find_edges(const Planes<float>& patch, Planes<float>& work) {
  for (int c = 0; c < patch.channels(); ++c) {
    smooth_and_bend(patch.row(0, c), work);
    keep_steepest(c == 0, work);
  }
}

}  // namespace kerf::select::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::select {

HWY_EXPORT(find_edges);
HWY_EXPORT(price_row);

namespace {

// The limits keep a pixel's number, and the cost of a path, within 32 bits.
const Image& checked_picture(const Image& image) {
  const Grid& grid = image.grid();
  if (grid.rank() != 2) {
    throw Error("scissors need a picture, but ", grid.name("the image"), " is ", grid.size_text(),
                ".");
  }
  if (grid.size() > Index{1} << 31 || std::max(grid.width(), grid.height()) > 1 << 22) {
    throw Error(grid.name("the image"), " is ", grid.size_text(),
                ", but scissors take at most 2^31 pixels, and 2^22 along a side.");
  }
  return image;
}

}  // namespace

LinkCosts::LinkCosts(const Image& image, std::optional<Levels> levels, Context& context)
    : image_(checked_picture(image)),
      colors_(image, levels, context),
      halves_(size(), context),
      ready_(grid().height()) {
  std::fill_n(halves_.begin(), pitch() + 1, Halves{});
  std::fill_n(halves_.end() - pitch(), pitch(), Halves{});
}

// Beyond the picture its border repeats. Alpha is one more channel, and fades the colours.
void LinkCosts::read_patch(Place corner, Planes<float>& patch) const {
  const Index left = std::max<Index>(corner.x, 0);
  const Index size = std::min(corner.x + links::pitch, grid().width()) - left;
  const Index skipped = left - corner.x;
  for (Index y = 0; y < links::rows; ++y) {
    const Strip part{std::clamp<Index>(corner.row + y, 0, grid().height() - 1), left, size};
    colors_.read(part, patch.row(y) + skipped, patch.plane_pitch());
    if (image_.has_alpha()) {
      float* alpha = patch.row(y, image_.colors()) + skipped;
      image_.read_part(part.row, left, size, image_.colors(), alpha);
      features::require_finite(alpha, grid(), part);
      const auto share = static_cast<float>(1 / opaque(image_.data().dtype()));
      for (Index x = 0; x < size; ++x) alpha[x] = std::clamp(alpha[x] * share, 0.0F, 1.0F);
      for (int c = 0; c < image_.colors(); ++c) {
        float* color = patch.row(y, c) + skipped;
        for (Index x = 0; x < size; ++x) color[x] *= alpha[x];
      }
      for (Index x = 0; x < size; ++x) alpha[x] *= 255;
    }
    for (int c = 0; c < patch.channels(); ++c) {
      float* row = patch.row(y, c);
      std::fill_n(row, skipped, row[skipped]);
      std::fill(row + skipped + size, row + links::pitch, row[skipped + size - 1]);
    }
  }
}

void LinkCosts::cover(Index from, Index to, Context& context) {
  using links::apron;
  const Index width = grid().width();
  const Index across = (width + links::tile_width - 1) / links::tile_width;
  ready_.cover(from, to, [&](Index top, Index bottom) {
    for (Index row = top; row <= bottom; ++row) halves_[number({-1, row})] = {};
    const Index bands = (bottom - top + ReadyRows::band - 1) / ReadyRows::band;
    context.parallel_for(bands * across, 12, [&](Index begin, Index end) {
      const Grid shape = Grid::picture(links::pitch, links::rows);
      Planes<float> patch(shape, image_.channels(), context);
      Planes<float> work(shape, links::planes, context);
      std::array<std::int32_t, links::pitch> line;
      for (Index tile = begin; tile < end; ++tile) {
        const Place corner{tile % across * links::tile_width,
                           top + tile / across * ReadyRows::band};
        read_patch({corner.x - apron, corner.row - apron}, patch);
        HWY_DYNAMIC_DISPATCH(find_edges)(patch, work);
        for (Index y = 0; y < std::min(ReadyRows::band, bottom - corner.row); ++y) {
          HWY_DYNAMIC_DISPATCH(price_row)(work, apron + y, line.data());
          std::memcpy(&halves_[number({corner.x, corner.row + y})], &line[apron],
                      std::min(links::tile_width, width - corner.x) * sizeof(Halves));
        }
      }
    });
  });
}

}  // namespace kerf::select
#endif
