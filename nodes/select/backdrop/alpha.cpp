#include "nodes/select/backdrop/alpha.h"

#include "nodes/features/thumbnail.h"

namespace kerf::select {

bool follow_alpha(const Image& image, Unary& costs, Context& context) {
  if (!image.has_alpha()) return false;
  const Grid& grid = costs.grid();
  require_same_shape(image.grid(), "image", features::image_grid(grid), "features");
  // With alpha as a colour, the reader's quick way for bytes stays open.
  const features::ColorReader channels(Image(image, false), Levels{}, context);
  const Features small = features::thumbnail(channels, grid, context);
  const auto clear = [&](Index x, Index y) { return small.at(x, y, image.colors()) <= 0; };

  Index on_border = 0;
  for (Index x = 0; x < grid.width(); ++x) on_border += clear(x, 0) + clear(x, grid.height() - 1);
  for (Index y = 0; y < grid.height(); ++y) on_border += clear(0, y) + clear(grid.width() - 1, y);
  const bool cut_out = 2 * on_border >= grid.width() + grid.height();
  context.for_rows(grid, [&](Index y) {
    for (Index x = 0; x < grid.width(); ++x) {
      if (!cut_out && !clear(x, y)) continue;
      costs.at(x, y, clear(x, y) ? 1 : 0) = std::numeric_limits<float>::infinity();
    }
  });
  return cut_out;
}

}  // namespace kerf::select
