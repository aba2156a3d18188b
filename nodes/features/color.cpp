#include "nodes/features/color.h"

#include <cmath>
#include <numeric>

#include "nodes/features/depth.h"
#include "nodes/features/finite.h"
#include "nodes/features/recipe.h"
#include "nodes/features/scale.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/features/color.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/color_spaces-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::features::HWY_NAMESPACE {

using Bytes = decltype(hn::Zero(u8));

HWY_INLINE void store_floats(Bytes bytes, float* to) {
  hn::StoreU(hn::ConvertTo(f32, hn::PromoteTo(i32, bytes)), f32, to);
}

template <int Packed>
void unpack(const std::uint8_t* from, Index size, int colors, float* to, Index plane) {
  Index x = 0;
  for (; x + lanes() <= size; x += lanes()) {
    std::array<Bytes, 4> bytes{};
    if constexpr (Packed == 1) bytes[0] = hn::LoadU(u8, from + x);
    if constexpr (Packed == 3) hn::LoadInterleaved3(u8, from + 3 * x, bytes[0], bytes[1], bytes[2]);
    if constexpr (Packed == 4) {
      hn::LoadInterleaved4(u8, from + 4 * x, bytes[0], bytes[1], bytes[2], bytes[3]);
    }
    for (int c = 0; c < Packed; ++c) {
      if (c < colors) store_floats(bytes[c], to + c * plane + x);
    }
  }
  for (; x < size; ++x) {  // An image's rows have no padding to read into.
    for (int c = 0; c < colors; ++c) to[c * plane + x] = from[x * Packed + c];
  }
}

// Here and below, a strip's channels lie `plane` floats apart.
void unpack_bytes(const Image& image, int colors, Strip strip, float* to, Index plane) {
  const auto* from = reinterpret_cast<const std::uint8_t*>(image.row_bytes(strip.row)) +
                     strip.x * image.channels();
  if (image.channels() == 1) unpack<1>(from, strip.size, colors, to, plane);
  if (image.channels() == 3) unpack<3>(from, strip.size, colors, to, plane);
  if (image.channels() == 4) unpack<4>(from, strip.size, colors, to, plane);
}

void to_gray(const float* from, Index plane, int colors, Index size, float* to) {
  constexpr std::array luma{0.299F, 0.587F, 0.114F};
  const float share = 1.0F / static_cast<float>(colors);
  for (Index x = 0; x < size; x += lanes()) {
    Floats sum = hn::Zero(f32);
    for (int c = 0; c < colors; ++c) {
      sum = hn::MulAdd(hn::Load(f32, from + c * plane + x), splat(colors == 3 ? luma[c] : share),
                       sum);
    }
    hn::Store(sum, f32, to + x);
  }
}

void to_linear_light(float* values, Index size) {
  for (Index x = 0; x < size; x += lanes()) {
    hn::Store(linear_light(hn::Load(f32, values + x)), f32, values + x);
  }
}

// L*a*b* and L*u*v* take linear light.
void convert_colors(Space space, const float* from, Index plane, int colors, Strip strip,
                    Features& out) {
  float* to = strip.of(out);
  if (space == Space::gray) return to_gray(from, plane, colors, strip.size, to);
  const Index to_plane = out.plane_pitch();
  if (colors != 3) {
    for (int c = 0; c < colors; ++c, from += plane, to += to_plane) {
      for (Index x = 0; x < strip.size; x += lanes()) {
        hn::Store(lightness(compress(hn::Load(f32, from + x))), f32, to + x);
      }
    }
    return;
  }
  for (Index x = 0; x < strip.size; x += lanes()) {
    const Triple rgb{hn::Load(f32, from + x), hn::Load(f32, from + plane + x),
                     hn::Load(f32, from + 2 * plane + x)};
    const auto store = [&](const Triple& color) HWY_ATTR {
      for (int c = 0; c < 3; ++c) hn::Store(color[c], f32, to + c * to_plane + x);
    };
    switch (space) {
      case Space::lab: store(to_lab(rgb)); break;
      case Space::luv: store(to_luv(rgb)); break;
      case Space::hsv: store(to_hsv(rgb)); break;
      default: store(to_hexcone(rgb));
    }
  }
}

}  // namespace kerf::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::features {

HWY_EXPORT(unpack_bytes);
HWY_EXPORT(to_linear_light);
HWY_EXPORT(convert_colors);

namespace {

constexpr std::array space_names{"gray", "rgb", "lab", "luv", "hsv", "hexcone"};

Scale checked_scale(const Image& image, const ColorOptions& options, Context& context) {
  Scale scale = options.levels ? Scale{*options.levels, options.blacks, options.bounds}
                               : common_scale({&image, 1}, options.mask, false, context);
  const Levels levels = scale.levels;
  if (!(levels.white > levels.black) || !std::isfinite(levels.white - levels.black)) {
    throw Error("white is ", levels.white, ", but must be a finite number above black, which is ",
                levels.black, ".");
  }
  return scale;
}

// An infinity stays, so that it is reported.
void clip(StripBuffer<double>& stored, Index size, Levels bounds) {
  if (bounds.white == unbounded.white) return;
  for (double& value : std::span(stored.data(), size)) {
    if (std::isfinite(value)) value = std::clamp(value, bounds.black, bounds.white);
  }
}

void round_all(std::span<float> values) {
  constexpr float drops_fractions = 0x1.8p23F;  // Unlike std::round, the sum vectorises.
  for (float& value : values) value = value + drops_fractions - drops_fractions;
}

bool is_packed_bytes(const Image& image, Levels levels) {
  const int channels = image.channels();
  return image.data().dtype() == KERF_UINT8 && levels.black == 0 && levels.white == 255 &&
         image.pixel_stride() == channels &&
         (channels == 1 || ((channels == 3 || channels == 4) && image.channel_stride() == 1));
}

bool takes_linear_light(Space space) { return space == Space::lab || space == Space::luv; }

template <int Colors>
void look_up_bytes(const Image& image, Strip strip, const float* table, float* to, Index plane) {
  const Index step = image.channels();
  const auto* from =
      reinterpret_cast<const std::uint8_t*>(image.row_bytes(strip.row)) + strip.x * step;
  for (Index x = 0; x < strip.size; ++x, from += step) {
    for (int c = 0; c < Colors; ++c) to[c * plane + x] = table[from[c]];
  }
}

Features colors_of_bytes(const Image& image, Space space, Context& context) {
  Features out(image.grid(), space == Space::gray ? 1 : image.colors(), context);
  alignas(KERF_ALIGNMENT) std::array<float, 256> light;
  std::iota(light.begin(), light.end(), 0.0F);
  HWY_DYNAMIC_DISPATCH(to_linear_light)(light.data(), light.size());
  constexpr std::array look_ups{look_up_bytes<1>, look_up_bytes<2>, look_up_bytes<3>,
                                look_up_bytes<4>};
  for_strips(image.grid(), context, [&](Strip strip) {
    if (space == Space::rgb) {
      return HWY_DYNAMIC_DISPATCH(unpack_bytes)(image, image.colors(), strip, strip.of(out),
                                                out.plane_pitch());
    }
    constexpr Index plane = Strip::max_size + 16;
    alignas(KERF_ALIGNMENT) std::array<float, 4 * plane> rgb;
    if (takes_linear_light(space)) {
      look_ups[image.colors() - 1](image, strip, light.data(), rgb.data(), plane);
    } else {
      HWY_DYNAMIC_DISPATCH(unpack_bytes)(image, image.colors(), strip, rgb.data(), plane);
    }
    HWY_DYNAMIC_DISPATCH(convert_colors)(space, rgb.data(), plane, image.colors(), strip, out);
  });
  return out;
}

Features colors_of_numbers(const Image& image, Space space, const Scale& scale,
                           const ColorOptions& options, Context& context) {
  const Levels levels = scale.levels;
  Features scaled(image.grid(), image.colors(), context);
  const double gain = 255 / (levels.white - levels.black);
  Features out = space == Space::gray ? Features(image.grid(), 1, context) : scaled;
  const bool rounds = levels.black == 0 && options.blacks.empty() &&
                      std::fmod(levels.white, 255) != 0 && is_widened(image, levels.white, context);
  for_strips(image.grid(), context, [&](Strip strip) {
    StripBuffer<double> stored;  // A large offset would not survive in floats.
    for (int c = 0; c < image.colors(); ++c) {
      const double black = options.blacks.empty() ? levels.black : options.blacks[c];
      image.read_part(strip.row, strip.x, strip.size, c, stored.data());
      clip(stored, strip.size, scale.bounds);
      std::transform(stored.begin(), stored.begin() + strip.size, strip.of(scaled, c),
                     [=](double value) { return static_cast<float>((value - black) * gain); });
      if (rounds) round_all(std::span(strip.of(scaled, c), strip.size));
    }
    require_finite_or_clear(scaled, strip, options.mask);
    if (space == Space::rgb) return;
    for (int c = 0; takes_linear_light(space) && c < image.colors(); ++c) {
      HWY_DYNAMIC_DISPATCH(to_linear_light)(strip.of(scaled, c), strip.size);
    }
    HWY_DYNAMIC_DISPATCH(convert_colors)
    (space, strip.of(scaled), scaled.plane_pitch(), scaled.channels(), strip, out);
  });
  return out;
}

}  // namespace

Space space_named(std::string_view name) {
  const auto* found = std::find(space_names.begin(), space_names.end(), name);
  if (found == space_names.end()) {
    throw Error("space is '", name, "', but must be gray, rgb, lab, luv, hsv or hexcone.");
  }
  return static_cast<Space>(found - space_names.begin());
}

Features color(const Image& image, const ColorOptions& options, Context& context) {
  const Grid& grid = image.grid();
  const char* name = space_names[static_cast<int>(options.space)];
  const int colors = image.colors();
  if (options.space > Space::luv && colors != 1 && colors != 3) {
    throw Error("the colour space ", name, " needs a grey or an RGB image, but ",
                grid.name("this one"), " has ", colors,
                " channels. Use rgb, which takes any number.");
  }
  if (options.mask != nullptr) require_same_shape(options.mask->grid(), "mask", grid, "image");
  const Scale scale = checked_scale(image, options, context);
  const Levels levels = scale.levels;

  const bool stays = colors == 1 && !takes_linear_light(options.space);
  const Space space = stays ? Space::rgb : options.space;
  Features out = is_packed_bytes(image, levels)
                     ? colors_of_bytes(image, space, context)
                     : colors_of_numbers(image, space, scale, options, context);
  out.recipe =
      Recipe{name, levels, name_of(image.data().dtype()), colors, {}, options.blacks}.value();
  return out;
}

ColorReader::ColorReader(const Image& image, std::optional<Levels> levels, Context& context,
                         int most)
    : image_(image),
      scale_(checked_scale(image, {.levels = levels}, context)),
      count_(std::min(image.colors(), most)),
      is_bytes_(is_packed_bytes(image, scale_.levels)) {}

void ColorReader::round_if_harmless() {
  const std::optional<Levels> levels = levels_for_rounding(image_, scale_.levels);
  rounds_ = levels.has_value();
  if (levels) scale_.levels = *levels;
}

void ColorReader::read(Strip part, float* to, Index plane) const {
  if (is_bytes_) return HWY_DYNAMIC_DISPATCH(unpack_bytes)(image_, count_, part, to, plane);
  const double black = scale_.levels.black;
  const double gain = 255 / (scale_.levels.white - black);
  StripBuffer<double> stored;
  for (Index x = 0; x < part.size; x += Strip::max_size) {
    const Index size = std::min(Strip::max_size, part.size - x);
    for (int c = 0; c < count_; ++c) {
      image_.read_part(part.row, part.x + x, size, c, stored.data());
      clip(stored, size, scale_.bounds);
      float* values = to + c * plane + x;
      for (Index i = 0; i < size; ++i) values[i] = static_cast<float>((stored[i] - black) * gain);
      require_finite(values, grid(), {part.row, part.x + x, size});
      if (rounds_) round_all(std::span(values, size));
    }
  }
}

Value ColorReader::recipe(Space space) const {
  const char* name = space_names[static_cast<int>(space)];
  return Recipe{name, scale_.levels, name_of(image_.data().dtype()), image_.colors()}.value();
}

}  // namespace kerf::features
#endif
