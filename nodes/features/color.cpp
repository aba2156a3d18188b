#include "nodes/features/color.h"

#include <cmath>
#include <numeric>

#include "nodes/features/color_kernels.h"
#include "nodes/features/depth.h"
#include "nodes/features/finite.h"
#include "nodes/features/recipe.h"
#include "nodes/features/scale.h"

namespace kerf::features {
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

// One channel of a strip, from 0 at `black` to 255 at white.
void read_scaled(const Image& image, Strip strip, int channel, const Scale& scale, double black,
                 float* to) {
  StripBuffer<double> stored;  // A large offset would not survive in floats.
  image.read_part(strip.row, strip.x, strip.size, channel, stored.data());
  if (const Levels bounds = scale.bounds; bounds.white != unbounded.white) {
    for (double& value : std::span(stored.data(), strip.size)) {
      // An infinity stays, so that it is reported.
      if (std::isfinite(value)) value = std::clamp(value, bounds.black, bounds.white);
    }
  }
  const double gain = 255 / (scale.levels.white - scale.levels.black);
  for (Index x = 0; x < strip.size; ++x) to[x] = static_cast<float>((stored[x] - black) * gain);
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
  to_linear_light(light.data(), light.size());
  constexpr std::array look_ups{look_up_bytes<1>, look_up_bytes<2>, look_up_bytes<3>,
                                look_up_bytes<4>};
  for_strips(image.grid(), context, [&](Strip strip) {
    if (space == Space::rgb) {
      return unpack_bytes(image, image.colors(), strip, strip.of(out), out.plane_pitch());
    }
    constexpr Index plane = Strip::max_size + 16;
    alignas(KERF_ALIGNMENT) std::array<float, 4 * plane> rgb;
    if (takes_linear_light(space)) {
      look_ups[image.colors() - 1](image, strip, light.data(), rgb.data(), plane);
    } else {
      unpack_bytes(image, image.colors(), strip, rgb.data(), plane);
    }
    convert_colors(space, rgb.data(), plane, image.colors(), strip, out);
  });
  return out;
}

Features colors_of_numbers(const Image& image, Space space, const Scale& scale,
                           const ColorOptions& options, Context& context) {
  const Levels levels = scale.levels;
  Features scaled(image.grid(), image.colors(), context);
  Features out = space == Space::gray ? Features(image.grid(), 1, context) : scaled;
  const bool rounds = levels.black == 0 && options.blacks.empty() &&
                      std::fmod(levels.white, 255) != 0 && is_widened(image, levels.white, context);
  for_strips(image.grid(), context, [&](Strip strip) {
    for (int c = 0; c < image.colors(); ++c) {
      const double black = options.blacks.empty() ? levels.black : options.blacks[c];
      read_scaled(image, strip, c, scale, black, strip.of(scaled, c));
      if (rounds) round_all(std::span(strip.of(scaled, c), strip.size));
    }
    require_finite_or_clear(scaled, strip, options.mask);
    if (space == Space::rgb) return;
    for (int c = 0; takes_linear_light(space) && c < image.colors(); ++c) {
      to_linear_light(strip.of(scaled, c), strip.size);
    }
    convert_colors(space, strip.of(scaled), scaled.plane_pitch(), scaled.channels(), strip, out);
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
  if (is_bytes_) return unpack_bytes(image_, count_, part, to, plane);
  for (Index x = 0; x < part.size; x += Strip::max_size) {
    const Strip strip{part.row, part.x + x, std::min(Strip::max_size, part.size - x)};
    for (int c = 0; c < count_; ++c) {
      float* values = to + c * plane + x;
      read_scaled(image_, strip, c, scale_, scale_.levels.black, values);
      require_finite(values, grid(), strip);
      if (rounds_) round_all(std::span(values, strip.size));
    }
  }
}

Value ColorReader::recipe(Space space) const {
  const char* name = space_names[static_cast<int>(space)];
  return Recipe{name, scale_.levels, name_of(image_.data().dtype()), image_.colors()}.value();
}

}  // namespace kerf::features