#include "nodes/select/sharpen/sharpen.h"

#include <cmath>

#include "nodes/features/resample.h"
#include "nodes/features/thumbnail.h"
#include "nodes/select/marks.h"
#include "nodes/select/numbering.h"
#include "nodes/select/sharpen/snap.h"
#include "nodes/select/sharpen/wires.h"

namespace kerf::select {
namespace {

// Moving the outline by d cells of the grid before costs this times d^2 / 2 for each pixel of it.
constexpr double cell_loyalty = 4;
constexpr double box_margin = 0.1;  // Shows the background beside an outline that nears the box.

Mask sharpen_volume(const Mask& rough, const features::ColorReader& colors,
                    const SharpenOptions& options, Context& context) {
  const Grid& image = colors.grid();
  const features::Placement cell = features::placement(rough.grid(), image);
  Shape shape = image.shape();
  for (int axis = 0; axis < image.rank(); ++axis) {
    Index& length = shape[image.rank() - 1 - axis];
    length = std::clamp<Index>(std::llround(length / cell[axis].scale), 1, length);
  }
  const Labels coarse(features::resample(rough, features::regridded(image, shape), context),
                      context);
  const Features all = features::thumbnail(colors, image, context);
  return {snap(coarse, all, {.gamma = options.gamma, .fixed = options.fixed}, context), context};
}

// The side of a cell of `from` in pixels of `to`, and at least 1.
double growth(const Grid& from, const Grid& to) {
  const features::Placement cell = features::placement(from, to);
  return std::max({cell[0].scale, cell[1].scale, 1.0});
}

}  // namespace

Mask sharpen(const Mask& rough, const Image& photo, const SharpenOptions& options,
             KnownTiles& known, Context& context) {
  const features::ColorReader colors(photo, options.levels, context);
  const Grid& image = photo.grid();
  const Seeds* fixed = options.fixed;
  if (fixed != nullptr) {
    require_same_shape(fixed->grid(), "fixed", image, "image");
    require_up_to(*fixed, object, "fixed", context);
  }
  if (image.size() == 0) return {image, context};
  if (rough.grid().rank() != image.rank() || rough.grid().size() == 0) {
    throw Error("'mask' is ", rough.grid().size_text(), ", and cannot be a rough mask of ",
                image.name("the image"), ", which is ", image.size_text(), ".");
  }
  if (image.depth() > 1) return sharpen_volume(rough, colors, options, context);

  const Constraints marks =
      fixed != nullptr ? Constraints(Seeds(Field(image, fixed->data()), context))
                       : Constraints(image, options.box != nullptr ? options.box->on(image)
                                                                   : features::whole(image));
  Grid grid = features::thumbnail_grid(image, {options.box, box_margin, image.size(), false, fixed},
                                       context);
  const Region ground = features::region_on(image, features::whole(grid), grid);
  known.begin(Value::list({photo.value(), colors.recipe(features::Space::rgb), grid.value(),
                           rough.grid().value(), to_value(options.gamma)}));
  std::vector<std::pair<Features, Constraints>> pyramid;
  // The coarsest has cells about half as wide as those of the rough mask.
  for (Index count = std::lround(std::log2(growth(rough.grid(), image))) - 1; count > 0; --count) {
    grid = features::scaled_grid(grid, 0.5);
    pyramid.emplace_back(pyramid.empty() ? features::thumbnail(colors, grid, context)
                                         : features::resample(pyramid.back().first, grid, context),
                         (pyramid.empty() ? marks : pyramid.back().second).shrunk(grid, context));
  }

  Mask mask = rough;
  const auto refine = [&](const auto& seen, const Constraints& held, Region part) {
    Level level{seen, held, held.imposed_on(mask, context), part};
    follow_wires(level, context);
    const double cell = growth(mask.grid(), level.grid());
    cut_outline(level, {options.gamma, cell_loyalty / (cell * cell)}, known, context);
    mask = level.mask;
  };
  for (; !pyramid.empty(); pyramid.pop_back()) {
    const auto& [small, held] = pyramid.back();
    refine(small, held, features::whole(held.grid()));
  }
  refine(colors, marks, ground);
  return mask;
}

}  // namespace kerf::select
