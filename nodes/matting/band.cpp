#include "nodes/matting/band.h"

#include <cmath>

#include "nodes/matting/wisps.h"
#include "nodes/select/marks.h"

namespace kerf::matting {
namespace {

void read_sides(const Colors& colors, const Mask& mask, const Seeds* fixed, Strip strip,
                std::uint8_t* __restrict grays) {
  const auto* set = reinterpret_cast<const std::uint8_t*>(strip.of(mask));
  for (Index i = 0; i < strip.size; ++i) {
    grays[i] = set[i] != 0 ? unmarked_object : unmarked_background;
  }
  if (fixed != nullptr) {
    const std::int32_t* marks = strip.of(*fixed);
    for (Index i = 0; i < strip.size; ++i) {
      const std::uint8_t gray = marks[i] == select::object ? 255 : grays[i];
      grays[i] = marks[i] == select::background ? 0 : gray;
    }
  }
  if (!colors.image().has_alpha()) return;
  StripBuffer<float> opacity;
  colors.read_opacity(strip, opacity.data());
  for (Index i = 0; i < strip.size; ++i) grays[i] = opacity[i] > 0 ? grays[i] : hidden;
}

// The pixels that have a visible neighbour of the other side.
std::vector<std::vector<std::int32_t>> outline_by_row(const Grays& grays, Context& context) {
  const Grid& grid = grays.grid();
  std::vector<std::vector<std::int32_t>> outline(grid.height());
  context.for_rows(grid, [&](Index y) {
    const std::uint8_t* row = grays.row(y);
    const std::uint8_t* above = grays.row(std::max<Index>(y - 1, 0));
    const std::uint8_t* below = grays.row(std::min(y + 1, grid.height() - 1));
    const Index width = grid.width();
    for (Index left = 0; left < width; left += KERF_ALIGNMENT) {
      std::uint8_t change = 0;  // Rubbish beyond the row's ends can only cause a closer look.
      for (Index x = left; x < left + KERF_ALIGNMENT; ++x) {
        change |= (row[x] ^ row[x - 1]) | (row[x] ^ row[x + 1]) | (row[x] ^ above[x]) |
                  (row[x] ^ below[x]);
      }
      if (change < undecided) continue;
      for (Index x = left; x < std::min<Index>(left + KERF_ALIGNMENT, width); ++x) {
        const auto opposes = [&](int other) {
          return (other ^ row[x]) >= undecided && other != hidden && row[x] != hidden;
        };
        if (opposes(above[x]) || opposes(below[x]) || (x > 0 && opposes(row[x - 1])) ||
            (x + 1 < width && opposes(row[x + 1]))) {
          outline[y].push_back(static_cast<std::int32_t>(x));
        }
      }
    }
  });
  return outline;
}

void draw_narrow_band(int width, Grays& grays, Context& context) {
  const Grid& grid = grays.grid();
  const auto outline = outline_by_row(grays, context);
  const Index radius = width - 1;
  context.for_rows(grid, [&](Index y) {
    std::uint8_t* row = grays.row(y);
    for (Index from = std::max<Index>(y - radius, 0); from <= y + radius && from < grid.height();
         ++from) {
      const auto half = static_cast<Index>(std::sqrt(radius * width - (from - y) * (from - y)));
      Index x = 0;
      for (const Index center : outline[from]) {
        for (x = std::max(x, center - half); x <= center + half && x < grid.width(); ++x) {
          if (is_unmarked(row[x])) row[x] = leaning(row[x] > undecided, firmly);
        }
      }
    }
  });
}

void make_the_rest_certain(std::uint8_t* grays, Index size) {
  for (Index i = 0; i < size; ++i) {
    const std::uint8_t gray = grays[i] <= hidden ? 0 : grays[i];
    grays[i] = gray == unmarked_object ? 255 : gray;
  }
}

}  // namespace

Grays find_band(const Colors& colors, const Mask& mask, const Seeds* fixed,
                const BandOptions& options, Context& context) {
  const Grid& grid = colors.grid();
  require_same_shape(mask.grid(), "mask", grid, "image");
  if (fixed != nullptr) require_same_shape(fixed->grid(), "fixed", grid, "image");
  Grays grays(grid, context);
  for_strips(grid, context,
             [&](Strip strip) { read_sides(colors, mask, fixed, strip, strip.of(grays)); });
  if (grid.rank() == 2) {
    const int usual_width = 2 + static_cast<int>(std::sqrt(grid.size()) / 2000);
    draw_narrow_band(options.width.value_or(usual_width), grays, context);
    widen_over_wisps(colors, options.reach, grays, context);
  }
  context.for_rows(grid, [&](Index y) { make_the_rest_certain(grays.row(y), grid.width()); });
  return grays;
}

}  // namespace kerf::matting
