#include "nodes/select/strokes/reach.h"

#include "nodes/features/resample.h"
#include "nodes/select/marks.h"
#include "nodes/select/strokes/crops.h"
#include "nodes/select/strokes/stroke_region.h"

namespace kerf::select {

double reach_of(const Mask& mask, const CorrectionOptions& options, Context& context) {
  const Grid& grid = mask.grid();
  const Region region =
      options.box != nullptr
          ? features::box_on(grid, *options.box)
          : features::bounds_of(mask, true, context).value_or(features::whole(grid));
  const features::PerAxis spacing = features::relative_spacing(grid);
  const auto side = [&](int axis) {
    return (region.end[axis] - region.begin[axis]) * spacing[axis];
  };
  return options.reach * std::hypot(side(0), side(1), grid.depth() > 1 ? side(2) : 0);
}

Grid grid_for_correction(const Mask& mask, const Seeds& marks, const CorrectionOptions& options,
                         Context& context) {
  constexpr Index most_cells = 1 << 20;
  const Grid& grid = mask.grid();
  if (grid.rank() != marks.grid().rank() || grid.size() == 0) {
    throw Error("'mask' is ", grid.size_text(), ", and cannot be laid over an image of ",
                marks.grid().size_text(), ".");
  }
  const features::Placement maps = features::placement(marks.grid(), grid);
  std::optional<Region> marked = features::bounds_of(marks, object, context);
  if (options.box != nullptr) {
    const Region box = options.box->on(marks.grid());
    marked = hull_of(marked.value_or(box), box);
  }
  Region image;
  Region wanted = features::whole(grid);
  for (int axis = 0; axis < 3; ++axis) {
    const auto down = [&](Index at) {
      return static_cast<Index>(std::floor(maps[axis](at) + 1e-6));
    };
    const auto up = [&](Index at) { return static_cast<Index>(std::ceil(maps[axis](at) - 1e-6)); };
    image.begin[axis] = up(0);
    image.end[axis] = down(features::whole(marks.grid()).end[axis]);
    if (!marked) continue;
    wanted.begin[axis] = std::min<Index>(0, down(marked->begin[axis]));
    wanted.end[axis] = std::max(wanted.end[axis], up(marked->end[axis]));
  }
  // Without a box, a stroke at the grid's edge reaches and sees beyond it.
  const double more =
      options.box != nullptr ? 0 : reach_of(mask, options, context) + stroke_sight + 8;
  const Grid wide = features::cropped(grid, grown_within(wanted, more, image, grid));
  return features::scaled_grid(wide, 1, most_cells);
}

}  // namespace kerf::select
