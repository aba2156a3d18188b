#include "nodes/matting/alpha.h"

#include <cmath>

#include "nodes/features/finite.h"
#include "nodes/regions/distance.h"
#include "nodes/select/marks.h"

namespace kerf::matting {
namespace {

bool last_channel_varies(const Image& image, Context& context) {
  if (image.grid().size() == 0) return false;
  float first = 0;
  image.read_part(0, 0, 1, image.colors(), &first);
  return 0 < sum_strips(image.grid(), context, [&](Strip strip) {
           StripBuffer<float> values;
           image.read_part(strip.row, strip.x, strip.size, image.colors(), values.data());
           return strip.size - std::count(values.data(), values.data() + strip.size, first);
         });
}

bool is_within_unit(const Planes<float>& plane, Context& context) {
  return 0 == sum_strips(plane.grid(), context, [&](Strip strip) {
           std::int32_t beyond = 0;
           for (const float value : std::span(strip.of(plane), strip.size)) {
             beyond += !((value >= 0) & (value <= 1));
           }
           return Index{beyond};
         });
}

// Each pixel's distance from the other side, for one side. Absent if the margin has no part there.
std::optional<Planes<float>> depths_of(const Margin& margin, bool side, Context& context) {
  if ((side ? margin.inward : margin.outward) == 0) return std::nullopt;
  const Grid& grid = margin.mask.grid();
  Mask here(grid, context);
  const Index others = sum_strips(grid, context, [&](Strip strip) {
    const bool* set = strip.of(margin.mask);
    std::transform(set, set + strip.size, strip.of(here), [=](bool is) { return is == side; });
    return Index{std::count(set, set + strip.size, !side)};
  });
  if (others == 0) return std::nullopt;
  return regions::distance_to_clear(here, 1, context);
}

// It rises from 0 just outside the margin to 1 just inside. `depths` are those of the pixel's side.
float position_in(const Margin& margin, const std::optional<Planes<float>>& depths, Index x,
                  Index y) {
  const int mark = margin.fixed != nullptr ? margin.fixed->at(x, y) : select::unmarked;
  if (mark == select::object) return 1;
  if (mark == select::background) return 0;
  const bool side = margin.mask.at(x, y);
  if (!depths || depths->at(x, y) > (side ? margin.inward : margin.outward)) return side ? 1 : 0;
  const double from_outline = depths->at(x, y) - 0.5;
  return static_cast<float>((margin.outward + (side ? from_outline : -from_outline)) /
                            (margin.inward + margin.outward));
}

// `shade(position)` at each pixel.
template <class T, class Shade>
Planes<T> across(const Margin& margin, const Shade& shade, Context& context) {
  const Grid& grid = margin.mask.grid();
  if (margin.fixed != nullptr) require_same_shape(margin.fixed->grid(), "fixed", grid, "mask");
  Planes<T> result(grid, context);
  for (const bool side : {false, true}) {
    const std::optional<Planes<float>> depths = depths_of(margin, side, context);
    context.for_rows(grid, [&](Index y) {
      for (Index x = 0; x < grid.width(); ++x) {
        if (margin.mask.at(x, y) == side)
          result.at(x, y) = shade(position_in(margin, depths, x, y));
      }
    });
  }
  return result;
}

}  // namespace

Planes<float> read_alpha(const Image& matte, Context& context) {
  const Grid& grid = matte.grid();
  const DType dtype = matte.data().dtype();
  const bool in_last = matte.has_alpha() && last_channel_varies(matte, context);
  const bool is_plain = in_last || (is_floating(dtype) && !matte.stated_levels());
  const Levels levels = is_plain ? Levels{0, opaque(dtype)} : matte.levels(context);
  if (dtype == KERF_FLOAT32 && matte.channels() == 1 && levels.black == 0 && levels.white == 1) {
    Planes<float> shared(matte, context);
    if (is_within_unit(shared, context)) return shared;
  }
  Planes<float> alpha(grid, context);
  for_strips(grid, context, [&](Strip strip) {
    const auto black = static_cast<float>(levels.black);
    const auto span = static_cast<float>(levels.white - levels.black);
    float* to = strip.of(alpha);
    matte.read_part(strip.row, strip.x, strip.size, in_last ? matte.colors() : 0, to);
    if (is_floating(dtype)) features::require_finite(to, grid, strip);
    for (Index i = 0; i < strip.size; ++i) {
      to[i] = std::min(std::max(0.0F, (to[i] - black) / span), 1.0F);
    }
  });
  return alpha;
}

Grays read_trimap(const Trimap& trimap, const Image& image, Context& context) {
  const Grid& grid = trimap.grid();
  require_same_shape(grid, "trimap", image.grid(), "image");
  Seeds marks(grid, context);
  context.for_rows(grid,
                   [&](Index y) { std::fill_n(marks.row(y), grid.width(), select::unmarked); });
  select::mark_trimap(trimap, marks, context);
  select::mark_transparent(image, marks, context);
  Grays grays(grid, context);
  context.for_rows(grid, [&](Index y) {
    std::transform(marks.row(y), marks.row(y) + grid.width(), grays.row(y), [](std::int32_t mark) {
      return mark == select::object ? 255 : mark == select::background ? 0 : undecided;
    });
  });
  return grays;
}

Planes<float> with_own_alpha(const Planes<float>& alpha, const Colors& colors, Context& context) {
  if (!colors.image().has_alpha()) return alpha;
  Planes<float> product(colors.grid(), context);
  for_strips(colors.grid(), context, [&](Strip strip) {
    float* to = strip.of(product);
    colors.read_opacity(strip, to);
    std::transform(to, to + strip.size, strip.of(alpha), to, std::multiplies());
  });
  return product;
}

Grays trimap_of(const Margin& margin, Context& context) {
  const auto gray_at = [](float t) { return t <= 0 ? 0 : t >= 1 ? 255 : undecided; };
  return across<std::uint8_t>(margin, gray_at, context);
}

Planes<float> feathered(const Margin& margin, Context& context) {
  const auto smoothstep = [](float t) { return t * t * (3 - 2 * t); };
  return across<float>(margin, smoothstep, context);
}

}  // namespace kerf::matting
