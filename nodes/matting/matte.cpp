#include "nodes/matting/matte.h"

#include "nodes/features/thumbnail.h"
#include "nodes/matting/pass.h"

namespace kerf::matting {
namespace {

// In pixels. Farther from all that is certain, a tile sees too little to start from.
constexpr float widest_gap = 48;

// Those of the spirals, in cells. A band's certain pixels are close by, but a trimap's may be far
// from the colours that lie between them.
constexpr float band_radius = 6;
constexpr float trimap_radius = 24;

struct Parts {
  Parts(const Grays& trimap, Context& context)
      : unknown(between(trimap, 1, 254, context)),
        object(between(trimap, 255, 255, context)),
        background(between(trimap, 0, 0, context)) {}

  bool has_both_sides() const { return !object.empty() && !background.empty(); }

  Cells unknown;
  Cells object;
  Cells background;
};

Planes<float> hardened(const Grays& trimap, Context& context) {
  Planes<float> alpha(trimap.grid(), context);
  for_strips(trimap.grid(), context, [&](Strip strip) {
    const std::uint8_t* grays = strip.of(trimap);
    std::transform(grays, grays + strip.size, strip.of(alpha),
                   [](std::uint8_t gray) { return gray < undecided ? 0.0F : 1.0F; });
  });
  return alpha;
}

// Thin marks survive, unless both kinds fall on one pixel.
Grays halved(const Grays& trimap, const Grid& half, Context& context) {
  const Grid& grid = trimap.grid();
  Grays small(half, context);
  // Along an axis of odd length, the first two pairs overlap.
  context.for_rows(half, [&, width = grid.width()](Index y) {
    const Index top = std::max<Index>(2 * y - grid.height() % 2, 0);
    const std::uint8_t* upper = trimap.row(top);
    const std::uint8_t* lower = trimap.row(std::min(top + 1, grid.height() - 1));
    std::uint8_t* to = small.row(y);
    for (Index x = 0; 2 * x < width; ++x) {
      const Index left = std::max<Index>(2 * x - width % 2, 0);
      const Index right = std::min(left + 1, width - 1);
      const auto [low, high] = std::minmax({upper[left], upper[right], lower[left], lower[right]});
      to[x] = (low == 0) == (high == 255) ? undecided : low == 0 ? 0 : 255;
    }
  });
  return small;
}

// At pixel x, y of a larger grid, by linear interpolation.
float enlarged(const Planes<float>& small, const Grid& grid, Index x, Index y) {
  const auto between_pixels = [](Index at, Index length, Index few, const auto& value) {
    const double place = std::max((at + 0.5) * few / length - 0.5, 0.0);
    const auto first = static_cast<Index>(place);
    const float low = value(first);
    return low + static_cast<float>(place - first) * (value(std::min(first + 1, few - 1)) - low);
  };
  return between_pixels(y, grid.height(), small.grid().height(), [&](Index row) {
    return between_pixels(x, grid.width(), small.grid().width(),
                          [&](Index i) { return small.at(i, row); });
  });
}

Planes<float> solve_parts(const Colors& colors, const Grays& trimap, const Parts& parts,
                          Context& context);

// Sets the unknown pixels of `alpha`, unless halving loses a side.
bool start_from_half_size(const Colors& colors, const Grays& trimap, const Cells& unknown,
                          Planes<float>& alpha, Context& context) {
  const Grid& grid = colors.grid();
  const Grid half = half_of(grid);
  const Grays small = halved(trimap, half, context);
  const Parts parts(small, context);
  if (!parts.has_both_sides()) return false;
  const features::ColorReader reader(colors.image(), colors.levels(), context, 3);
  const Colors few(features::thumbnail(reader, half, context), Levels{}, context);
  const Planes<float> start = solve_parts(few, small, parts, context);
  unknown.for_each([&](Cell cell, std::uint64_t bits) {
    for_pixels(cell, bits, [&](Index x, Index y) { alpha.at(x, y) = enlarged(start, grid, x, y); });
  });
  return true;
}

Planes<float> solve_parts(const Colors& colors, const Grays& trimap, const Parts& parts,
                          Context& context) {
  const Pool object(parts.object, trimap_radius, context);
  const Pool background(parts.background, trimap_radius, context);
  bool wide = false;
  parts.unknown.for_each([&](Cell cell, std::uint64_t /*bits*/) {
    wide |= std::min(object.distance(cell), background.distance(cell)) > widest_gap;
  });
  Planes<float> alpha = hardened(trimap, context);
  const bool started = wide && start_from_half_size(colors, trimap, parts.unknown, alpha, context);
  run_pass(
      {colors, trimap, parts.unknown, object, background, started ? Guess::alpha : Guess::none},
      alpha, context);
  return alpha;
}

}  // namespace

Planes<float> solve_matte(const Colors& colors, const Grays& trimap, Context& context) {
  require_same_shape(trimap.grid(), "trimap", colors.grid(), "image");
  const Parts parts(trimap, context);
  if (parts.unknown.empty()) return hardened(trimap, context);
  require_picture(colors.grid());
  if (!parts.has_both_sides()) {
    throw Error(trimap.grid().name("'trimap'"), " has no certain ",
                parts.object.empty() ? "object. Paint some of the object pure white."
                                     : "background. Paint some of the background pure black.");
  }
  return solve_parts(colors, trimap, parts, context);
}

Planes<float> solve_band(const Colors& colors, const Grays& band, Context& context) {
  Parts parts(band, context);
  // A part that is all band still shows what it looks like.
  parts.object.fill_gaps_from(between(band, leaning(true, firmly), 254, context));
  parts.background.fill_gaps_from(between(band, 1, leaning(false, firmly), context));
  Planes<float> alpha = hardened(band, context);
  if (parts.unknown.empty() || !parts.has_both_sides()) return alpha;
  run_pass({colors, band, parts.unknown, Pool(parts.object, band_radius, context),
            Pool(parts.background, band_radius, context), Guess::leaning},
           alpha, context);
  return alpha;
}

}  // namespace kerf::matting
