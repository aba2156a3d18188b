#include "nodes/io/labels/painted_seeds.h"

#include <kerf/strips.h>

#include <algorithm>

namespace kerf::io {
namespace {

struct Use {
  Index pixels = 0;
  Index squares = 0;  // Of 2x2 pixels.
  Index x = 0;        // Of one of the pixels.
  Index y = 0;
};

std::vector<Use> uses_of(const Labels& colors) {
  std::vector<Use> uses(1);
  for (Index y = 0; y < colors.grid().rows(); ++y) {
    const std::int32_t* row = colors.row(y);
    const std::int32_t* above = colors.row(std::max<Index>(y - 1, 0));
    for (Index x = 0; x < colors.grid().width(); ++x) {
      const std::int32_t color = row[x];
      if (color == 0) continue;
      if (color >= std::ssize(uses)) uses.resize(color + 1);
      Use& use = uses[color];
      const bool is_square =
          x > 0 && y > 0 && row[x - 1] == color && above[x] == color && above[x - 1] == color;
      use = {use.pixels + 1, use.squares + (is_square ? 1 : 0), x, y};
    }
  }
  return uses;
}

bool is_white_paper(const Use& use, const Image& picture) {
  if (2 * use.pixels <= picture.grid().size()) return false;
  for (int c = 0; c < picture.colors(); ++c) {
    double stored = 0;
    picture.read_part(use.y, use.x, 1, c, &stored);
    if (stored != opaque(picture.data().dtype())) return false;
  }
  return true;
}

bool is_photograph(const std::vector<Use>& uses, const Grid& grid) {
  constexpr std::size_t least_colors = 128;
  Index uneven = 0;
  for (const Use& use : uses) uneven += use.pixels - use.squares;
  return uses.size() > least_colors && 4 * uneven > grid.size();
}

}  // namespace

Labels with_black_paint(const Labels& colors, const Image& picture, Context& context) {
  if (!picture.has_alpha()) return colors;
  const auto black = cast_element<std::int32_t>(Image(colors).finite_range(context).white + 1);
  const double half = opaque(picture.data().dtype()) / 2;
  Labels all(colors.grid(), context);
  const Index clear = sum_strips(colors.grid(), context, [&](Strip strip) {
    StripBuffer<float> alpha;
    picture.read_part(strip.row, strip.x, strip.size, picture.colors(), alpha.data());
    const std::int32_t* color = strip.of(colors);
    for (Index x = 0; x < strip.size; ++x)
      strip.of(all)[x] = color[x] == 0 && alpha[x] > half ? black : color[x];
    return Index{std::count(alpha.data(), alpha.data() + strip.size, 0.0F)};
  });
  return 2 * clear > colors.grid().size() ? all : colors;
}

Labels painted_seeds(const Labels& colors, const Image& picture, Context& context) {
  constexpr std::ptrdiff_t many_colors = 16;
  const std::vector<Use> uses = uses_of(colors);
  if (is_photograph(uses, colors.grid())) {
    throw Error(
        picture.grid().name("'seeds'"), " is painted over a photograph, whose own colours ",
        "would become seeds. Save the paint alone, on a transparent layer, black or white. ",
        "Green and red over the photograph work as strokes=, as in grabcut.");
  }
  const auto is_thin = [](const Use& use) { return use.squares == 0; };
  const bool has_blends =
      std::ssize(uses) > many_colors && 2 * std::ranges::count_if(uses, is_thin) > std::ssize(uses);
  std::vector<std::int32_t> numbers(uses.size());
  std::int32_t count = 0;
  for (std::size_t color = 1; color < uses.size(); ++color) {
    const Use& use = uses[color];
    if (!is_white_paper(use, picture) && !(has_blends && is_thin(use))) numbers[color] = ++count;
  }
  // Lines of one pixel in many colours are all thin, and none is a blend.
  if (count == 0 && has_blends) return colors;
  Labels seeds(colors.grid(), context);
  for_strips(colors.grid(), context, [&](Strip strip) {
    std::transform(strip.of(colors), strip.of(colors) + strip.size, strip.of(seeds),
                   [&](std::int32_t color) { return numbers[color]; });
  });
  return seeds;
}

}  // namespace kerf::io
