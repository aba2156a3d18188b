#include "nodes/select/hints.h"

#include <kerf/strips.h>

#include "nodes/draw/shapes.h"
#include "nodes/features/color.h"
#include "nodes/features/placement.h"
#include "nodes/select/marks.h"
#include "nodes/select/nearest_mark.h"
#include "nodes/select/numbering.h"

namespace kerf::select {
namespace {

// A smaller share of the image is too little to learn the background from.
constexpr double least_background = 0.01;

// The border is this fraction of the image along each axis.
constexpr Index border_divisor = 32;

bool enough_background(Index pixels, const Grid& grid) {
  return static_cast<double>(pixels) > least_background * static_cast<double>(grid.size());
}

using features::whole;

Region within_border(const Grid& grid) {
  Region region = whole(grid);
  for (int axis = 0; axis < 3; ++axis) {
    const Index length = region.end[axis];
    region.begin[axis] = length < 3 ? 0 : std::max<Index>(1, length / border_divisor);
    region.end[axis] -= region.begin[axis];
  }
  return region;
}

// Unmarked in the region, and background outside it.
Seeds marks_outside(const Region& region, const Grid& grid, Context& context) {
  Seeds marks(grid, context);
  for_strips(grid, context, [&](Strip strip) {
    std::int32_t* first = strip.of(marks);
    const auto at = [&](Index x) { return first + std::clamp<Index>(x - strip.x, 0, strip.size); };
    std::int32_t* end = at(region.end[0]);
    std::int32_t* begin = region.crosses_row(strip.row, grid) ? at(region.begin[0]) : end;
    std::fill(first, begin, background);
    std::fill(begin, end, unmarked);
    std::fill(end, first + strip.size, background);
  });
  return marks;
}

Index count(const Seeds& seeds, std::int32_t value, Context& context) {
  return sum_strips(seeds.grid(), context, [&](Strip strip) {
    std::int32_t found = 0;
    for (const std::int32_t element : std::span(strip.of(seeds), strip.size))
      found += element == value;
    return Index{found};
  });
}

Mask guess_region(Region region, const Seeds& fixed, Context& context) {
  const Grid& grid = fixed.grid();
  Mask guess = draw::block(grid, region, context);
  for_strips(grid, context, [&](Strip strip) {
    const std::int32_t* seed = strip.of(fixed);
    auto* __restrict is_object = reinterpret_cast<std::uint8_t*>(strip.of(guess));
    for (Index x = 0; x < strip.size; ++x) {
      is_object[x] = (is_object[x] | (seed[x] == object)) & (seed[x] != background);
    }
  });
  return guess;
}

void mark_lines(const Value& lines, double width, std::int32_t side, Seeds& fixed,
                Context& context) {
  const auto paint = [&](Index row, Index begin, Index end) {
    std::fill(fixed.row(row) + begin, fixed.row(row) + end, side);
  };
  for (std::size_t i = 0; i < lines.size(); ++i) {
    draw::for_polyline_runs(fixed.grid(), Points::from(lines.at(i), context), width, paint);
  }
}

// Strokes from a JSON file are lines, which fit a picture of any size.
void mark_lines_or_paint(const Strokes& strokes, const Image& image, Seeds& fixed,
                         Context& context) {
  if (const Value lines = strokes.grid().file().find("lines")) {
    mark_lines(lines["object"], number(lines["width"]), object, fixed, context);
    return mark_lines(lines["background"], number(lines["width"]), background, fixed, context);
  }
  require_same_shape(strokes.grid(), "strokes", image.grid(), "image");
  mark_strokes(strokes, image, fixed, context);
}

[[noreturn]] void throw_nothing_marked(const Given& given) {
  if (given.strokes != nullptr) {
    throw Error(given.strokes->grid().name("'strokes'"),
                " has no marks. Paint the object bright green and the background bright red, or "
                "give a box.");
  }
  if (given.trimap != nullptr) {
    throw Error(given.trimap->grid().name("'trimap'"),
                " has no marks. Make the object pure white and the background pure black, or give "
                "a box.");
  }
  throw Error(
      "nothing says where the object is. Give a box around it (box=x,y,width,height), "
      "strokes (green on it, red on the background) or a trimap.");
}

}  // namespace

Seeds fix_marks(const Image& image, const Given& given, Context& context) {
  const Grid& grid = image.grid();
  Seeds fixed =
      marks_outside(given.box != nullptr ? given.box->on(grid) : whole(grid), grid, context);
  if (given.transparent) mark_transparent(image, fixed, context);
  if (given.trimap != nullptr) {
    require_same_shape(given.trimap->grid(), "trimap", grid, "image");
    mark_trimap(*given.trimap, fixed, context);
  }
  if (given.strokes != nullptr) mark_lines_or_paint(*given.strokes, image, fixed, context);
  if (given.required && given.box == nullptr && count(fixed, unmarked, context) == grid.size()) {
    throw_nothing_marked(given);
  }
  return fixed;
}

Mask first_guess(const Image& image, const Box* box, const Seeds& fixed, Context& context) {
  const Grid& grid = image.grid();
  const Region region = box != nullptr ? box->on(grid) : whole(grid);
  if (enough_background(grid.size() - region.size(), grid)) {
    return guess_region(region, fixed, context);
  }
  const Index backgrounds = count(fixed, background, context);
  if (count(fixed, object, context) > 0) {
    return nearest_mark(features::color(image, {}, context), fixed, {backgrounds == 0}, context);
  }
  return guess_region(enough_background(backgrounds, grid) ? region : within_border(grid), fixed,
                      context);
}

Seeds read_marks(const Image& image, const Strokes* strokes, const Seeds* seeds, bool both,
                 Context& context) {
  const Grid& grid = image.grid();
  Seeds fixed = marks_outside(whole(grid), grid, context);
  if (strokes != nullptr) mark_lines_or_paint(*strokes, image, fixed, context);
  if (seeds != nullptr) {
    require_same_shape(seeds->grid(), "seeds", grid, "image");
    require_up_to(*seeds, object, "seeds", context);
    context.for_rows(grid, [&](Index row) {
      for_marked_runs(*seeds, row, [&](Index x, Index size, std::int32_t seed) {
        std::fill_n(fixed.row(row) + x, size, seed);
      });
    });
  }
  for (const std::int32_t side : {object, background}) {
    if (!both || count(fixed, side, context) > 0) continue;
    throw Error("nothing marks the ", side == object ? "object" : "background",
                ". Give strokes (green on the object, red on the background) or seeds (2 on the "
                "object, 1 on the background).");
  }
  return fixed;
}

}  // namespace kerf::select
