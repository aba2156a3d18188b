#include "nodes/select/marks.h"

#include <kerf/random.h>

#include <cmath>

#include "nodes/features/color.h"
#include "nodes/select/numbering.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/select/marks.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/color_spaces-inl.h"

#ifndef KERF_SELECT_STRIP_COLORS
#define KERF_SELECT_STRIP_COLORS
namespace kerf::select {

// Up to four channels of a strip, so that no picture is ever whole in floats.
struct StripColors {
  static constexpr int most = 4;
  static constexpr Index plane = sizeof(StripBuffer<float>) / sizeof(float);

  StripColors(const features::ColorReader& reader, Strip strip)
      : count(reader.count()), size(strip.size) {
    reader.read(strip, values.data(), plane);
    for (int c = 0; c < count; ++c)
      std::fill_n(&values[c * plane + size], 16, values[c * plane + size - 1]);
  }
  float first(int channel) const { return values[channel * plane]; }

  alignas(KERF_ALIGNMENT) std::array<float, most * plane> values;
  int count;
  Index size;
};

}  // namespace kerf::select
#endif

HWY_BEFORE_NAMESPACE();
namespace kerf::select::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// With white at 255.
constexpr float least_lead = 64;    // Of a paint's own channel over the other two.
constexpr float least_change = 48;  // From the photo.
constexpr float least_alpha = 64;

HWY_INLINE void mark(Lanes is_object, Lanes is_background, std::int32_t* seeds) {
  Ints seed = hn::Load(i32, seeds);
  seed = hn::IfThenElse(hn::RebindMask(i32, is_object), hn::Set(i32, object), seed);
  seed = hn::IfThenElse(hn::RebindMask(i32, is_background), hn::Set(i32, background), seed);
  hn::Store(seed, i32, seeds);
}

HWY_INLINE Floats channel_at(const StripColors& colors, Index x, int channel) {
  return hn::Load(f32, &colors.values[channel * StripColors::plane + x]);
}

using Rgb = std::array<Floats, 3>;

HWY_INLINE Rgb rgb_at(const StripColors& colors, Index x) {
  const int step = colors.count < 3 ? 0 : 1;
  return {channel_at(colors, x, 0), channel_at(colors, x, step), channel_at(colors, x, 2 * step)};
}

void mark_extremes(const StripColors& trimap, std::int32_t* seeds) {
  for (Index x = 0; x < trimap.size; x += lanes()) {
    const Floats level = mix(rgb_at(trimap, x), 0.299F, 0.587F, 0.114F);
    mark(hn::Gt(level, splat(254.5F)), hn::Lt(level, splat(0.5F)), seeds + x);
  }
}

HWY_INLINE Floats lead(const Rgb& color, int channel) {
  return hn::Sub(color[channel], hn::Max(color[(channel + 1) % 3], color[(channel + 2) % 3]));
}

// The paint must also have moved the colour its own way. Otherwise the soft edge of a green stroke
// on a red object, which differs from the photo and is still red, would mark the background.
HWY_INLINE Lanes painted_over(const Rgb& color, const Rgb& photo, int channel, float least_gain) {
  Floats change = hn::Zero(f32);
  for (int c = 0; c < 3; ++c) change = hn::Max(change, hn::AbsDiff(color[c], photo[c]));
  return hn::And(hn::Gt(change, splat(least_change)),
                 hn::Gt(hn::Sub(lead(color, channel), lead(photo, channel)), splat(least_gain)));
}

// `paint` is RGB or RGBA. `photo` is null unless the paint lies on a copy of it. Returns whether
// there was a mark.
bool mark_paint(const StripColors& paint, const StripColors* photo, float least_gain,
                std::int32_t* seeds) {
  bool any = false;
  for (Index x = 0; x < paint.size; x += lanes()) {
    const Floats alpha = paint.count > 3 ? channel_at(paint, x, 3) : splat(255);
    const Lanes visible = hn::Ge(alpha, splat(least_alpha));
    const Rgb color = rgb_at(paint, x);
    Lanes red = hn::And(visible, hn::Ge(lead(color, 0), splat(least_lead)));
    Lanes green = hn::And(visible, hn::Ge(lead(color, 1), splat(least_lead)));
    if (photo != nullptr) {
      const Rgb beneath = rgb_at(*photo, x);
      red = hn::And(red, painted_over(color, beneath, 0, least_gain));
      green = hn::And(green, painted_over(color, beneath, 1, least_gain));
    }
    mark(green, red, seeds + x);
    any |= !hn::AllFalse(f32, hn::Or(green, red));
  }
  return any;
}

// Whether a channel is anywhere far from the same one of `other`, or else from the first channel.
bool strays(const StripColors& paint, const StripColors* other) {
  for (Index x = 0; x < paint.size; x += lanes()) {
    for (int c = 0; c < paint.count; ++c) {
      const Floats from = other != nullptr ? splat(other->first(c)) : channel_at(paint, x, 0);
      const Lanes far = hn::Gt(hn::AbsDiff(channel_at(paint, x, c), from), splat(least_lead));
      if (!hn::AllFalse(f32, far)) return true;
    }
  }
  return false;
}

}  // namespace kerf::select::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::select {

HWY_EXPORT(mark_extremes);
HWY_EXPORT(mark_paint);
HWY_EXPORT(strays);

namespace {

template <class Test>
bool any_strip(const Grid& grid, Context& context, const Test& test) {
  return sum_strips(grid, context, [&](Strip strip) { return Index{test(strip)}; }) > 0;
}

using features::ColorReader;

bool has_color(const ColorReader& picture, Context& context) {
  return any_strip(picture.grid(), context, [&](Strip strip) {
    return HWY_DYNAMIC_DISPATCH(strays)({picture, strip}, nullptr);
  });
}

bool is_blank(const ColorReader& picture, Context& context) {
  const StripColors corner(picture, {0, 0, 1});
  return !any_strip(picture.grid(), context, [&](Strip strip) {
    return HWY_DYNAMIC_DISPATCH(strays)({picture, strip}, &corner);
  });
}

// Whether all its bytes are 0, as on most of a layer or of a black canvas.
bool is_void(const Image& paint, Strip strip) {
  if (!paint.is_interleaved()) return false;
  const std::byte* first = paint.row_bytes(strip.row) + strip.x * paint.pixel_stride();
  return *first == std::byte{0} &&
         std::memcmp(first, first + 1, strip.size * paint.pixel_stride() - 1) == 0;
}

enum class Paper { canvas, exact_copy, lossy_copy };

// A copy if more of the paint looks like the photo than like an empty canvas, judging by a sample.
Paper paper_of(const ColorReader& paint, const ColorReader& photo) {
  constexpr int draws = 4096;
  constexpr float rounding = 4;
  const Grid& grid = paint.grid();
  Random random(0);
  int like_photo = 0;
  int noisy = 0;
  int like_black = 0;
  int like_white = 0;
  for (int i = 0; i < draws; ++i) {
    if (like_photo + draws - i <= std::max(like_black, like_white)) break;  // It is decided.
    const Index x = random.below(grid.width());
    const Index row = random.below(grid.rows());
    const StripColors above(paint, {row, x, 1});
    if (above.count > 3 && above.first(3) == 0) {
      ++like_black;
      ++like_white;
      continue;
    }
    const StripColors beneath(photo, {row, x, 1});
    const auto like = [&](const auto& other, float tolerance = 24) {
      for (int c = 0; c < 3; ++c) {
        if (std::abs(above.first(c) - other(c)) > tolerance) return 0;
      }
      return 1;
    };
    const auto original = [&](int c) { return beneath.first(beneath.count < 3 ? 0 : c); };
    like_photo += like(original);
    noisy += like(original) - like(original, rounding);
    like_black += like([](int /*c*/) { return 0.0F; });
    like_white += like([](int /*c*/) { return 255.0F; });
  }
  if (like_photo <= std::max(like_black, like_white)) return Paper::canvas;
  return noisy > draws / 50 ? Paper::lossy_copy : Paper::exact_copy;
}

}  // namespace

void impose_marks(const Seeds& seeds, Mask& mask, Context& context) {
  context.for_rows(mask.grid(), [&](Index row) {
    for_marked_runs(seeds, row, [&](Index x, Index size, std::int32_t seed) {
      std::fill_n(mask.row(row) + x, size, seed == object);
    });
  });
}

void mark_transparent(const Image& image, Seeds& seeds, Context& context) {
  if (!image.has_alpha()) return;
  for_strips(seeds.grid(), context, [&](Strip strip) {
    StripBuffer<float> alpha;
    image.read_part(strip.row, strip.x, strip.size, image.colors(), alpha.data());
    std::int32_t* seed = strip.of(seeds);
    for (Index x = 0; x < strip.size; ++x) seed[x] = alpha[x] <= 0 ? background : seed[x];
  });
}

void mark_trimap(const Trimap& trimap, Seeds& seeds, Context& context) {
  const ColorReader levels(trimap, {}, context, StripColors::most);
  if (levels.count() > 1 && has_color(levels, context)) {
    throw Error(trimap.grid().name("'trimap'"), " has colours, but a trimap is white, grey and ",
                "black. Give green and red marks as strokes.");
  }
  for_strips(seeds.grid(), context, [&](Strip strip) {
    HWY_DYNAMIC_DISPATCH(mark_extremes)({levels, strip}, strip.of(seeds));
  });
}

void mark_strokes(const Strokes& strokes, const Image& photo, Seeds& seeds, Context& context) {
  if (seeds.grid().size() == 0) return;
  const Image with_alpha(strokes, false, strokes.stated_levels());
  const ColorReader paint(with_alpha, {}, context, StripColors::most);
  if (strokes.colors() >= 3) {
    const ColorReader colors(photo, {}, context, 3);
    const Paper paper = paper_of(paint, colors);
    const bool on_copy = paper != Paper::canvas;
    // JPEG rings beside a green stroke, and bleeds at edges, which makes a red object redder.
    const float least_gain = paper == Paper::lossy_copy ? 80 : 0;
    const bool marked = any_strip(seeds.grid(), context, [&](Strip strip) {
      if (is_void(with_alpha, strip)) return false;
      std::optional<StripColors> beneath;
      if (on_copy) beneath.emplace(colors, strip);
      return HWY_DYNAMIC_DISPATCH(mark_paint)({paint, strip}, beneath ? &*beneath : nullptr,
                                              least_gain, strip.of(seeds));
    });
    if (marked || on_copy) return;
  }
  if (is_blank(paint, context)) return;
  throw Error(strokes.grid().name("'strokes'"), " has no marks in the right colours. Paint the ",
              "object bright green and the background bright red.");
}

}  // namespace kerf::select
#endif
