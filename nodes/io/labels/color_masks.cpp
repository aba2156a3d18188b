#include "nodes/io/labels/color_masks.h"

#include <kerf/strips.h>

#include <algorithm>
#include <map>

namespace kerf::io {
namespace {

using Color = std::array<int, 3>;
using Counts = std::map<Color, Index>;

constexpr int jpeg_noise = 32;  // Colours that differ by no more are the same paint.

int distance(const Color& a, const Color& b) {
  return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}
bool is_black(const Color& color) { return distance(color, {}) <= jpeg_noise; }
bool is_gray(const Color& color) { return std::ranges::max(color) - std::ranges::min(color) < 4; }
bool is_paper(const Color& color) { return std::ranges::min(color) >= 200; }

std::string color_text(const Color& color) {
  return concat("(", color[0], ", ", color[1], ", ", color[2], ")");
}

// A picture's colours, with white at 255.
class Colors {
 public:
  Colors(const Image& image, Context& context) : bytes_(image.grid(), 3, context) {
    const auto gain = static_cast<float>(255 / image.levels(context).white);
    for_strips(image.grid(), context, [&](Strip strip) {
      StripBuffer<float> stored;
      for (int c = 0; c < 3; ++c) {
        image.read_part(strip.row, strip.x, strip.size, c, stored.data());
        std::transform(stored.data(), stored.data() + strip.size, strip.of(bytes_, c),
                       [=](float value) { return cast_element<std::uint8_t>(gain * value + .5F); });
      }
    });
  }

  Color at(Index x, Index y) const {
    return {bytes_.at(x, y, 0), bytes_.at(x, y, 1), bytes_.at(x, y, 2)};
  }

  Counts counts() const {
    const Grid& grid = bytes_.grid();
    Counts all;
    for (Index y = 0; y < grid.rows(); ++y) {
      for (Index x = 0, end = 0; x < grid.width(); x = end) {
        while (end < grid.width() && at(end, y) == at(x, y)) ++end;
        all[at(x, y)] += end - x;
      }
    }
    return all;
  }

  // The share of the pixels along the sides of each slice that have about this colour.
  double share_of_border(const Color& color) const {
    const Grid& grid = bytes_.grid();
    double pixels = 0;
    double alike = 0;
    for (Index y = 0; y < grid.rows(); ++y) {
      const bool is_side = y % grid.height() == 0 || (y + 1) % grid.height() == 0;
      const Index step = is_side ? 1 : std::max<Index>(grid.width() - 1, 1);
      for (Index x = 0; x < grid.width(); x += step, ++pixels)
        alike += distance(at(x, y), color) <= jpeg_noise ? 1 : 0;
    }
    return alike / pixels;
  }

 private:
  Planes<std::uint8_t> bytes_;
};

// Removes the commonest colour and those like it. Returns it, and how many pixels they cover.
std::pair<Color, Index> take_commonest(Counts& counts) {
  const Color color = std::ranges::max_element(counts, {}, &Counts::value_type::second)->first;
  Index pixels = 0;
  std::erase_if(counts, [&](const auto& other) {
    const bool is_alike = distance(other.first, color) <= jpeg_noise;
    if (is_alike) pixels += other.second;
    return is_alike;
  });
  return {color, pixels};
}

struct MaskColors {
  Color ground;
  Color paint;
};

std::optional<MaskColors> mask_colors(const Colors& colors, Index size, const std::string& path) {
  Counts counts = colors.counts();
  // The ringing of a JPEG can darken a colour nearly to black, but seldom quite.
  if (const auto black = counts.find({}); black != counts.end() && 200 * black->second > size)
    return {};
  const auto unclear = [&](const auto&... cause) {
    return Error(path, " is not clear as a mask: ", cause..., ". Save it as white on black.");
  };
  auto [ground, ground_pixels] = take_commonest(counts);
  if (is_black(ground)) return {};
  if (counts.empty()) {
    if (is_gray(ground)) return {};
    throw unclear("all of it has about the colour ", color_text(ground));
  }
  auto [paint, paint_pixels] = take_commonest(counts);
  const bool is_tinted_paper = is_paper(ground) && !is_gray(ground);
  if (is_black(paint) ? !is_tinted_paper : is_gray(ground) && is_gray(paint)) return {};
  if (is_paper(paint) == is_paper(ground) ? paint < ground : is_paper(paint)) {
    std::swap(ground, paint);
    std::swap(ground_pixels, paint_pixels);
  }
  if (!is_paper(ground) && 3 * paint_pixels < size - ground_pixels) {
    throw unclear("it has many colours, and no black or white background");
  }
  if (colors.share_of_border(paint) > 2.0 / 3) {
    throw unclear("by its colour ", color_text(ground), " is the background, but ",
                  color_text(paint), " surrounds it");
  }
  return MaskColors{ground, paint};
}

// Paper may bear several paints. A colour map may stray further from its start than its end is.
int strength(const Color& color, const MaskColors& ends) {
  if (is_paper(ends.ground)) return distance(color, ends.ground);
  const auto length_to = [&](const Color& end) {
    return std::abs(color[0] - end[0]) + std::abs(color[1] - end[1]) + std::abs(color[2] - end[2]);
  };
  return 255 * length_to(ends.ground) / (length_to(ends.ground) + length_to(ends.paint));
}

}  // namespace

std::optional<Planes<std::uint8_t>> distance_from_background(const Image& image,
                                                             const std::string& path,
                                                             Context& context) {
  const Grid& grid = image.grid();
  const Colors colors(image, context);
  const std::optional<MaskColors> ends = mask_colors(colors, grid.size(), path);
  if (!ends) return {};
  Planes<std::uint8_t> plane(grid, context);
  context.for_rows(grid, [&](Index y) {
    for (Index x = 0; x < grid.width(); ++x) plane.at(x, y) = strength(colors.at(x, y), *ends);
  });
  return plane;
}

}  // namespace kerf::io
