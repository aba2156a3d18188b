#include "nodes/features/thumbnail.h"

#include "nodes/features/bounds.h"
#include "nodes/features/resample.h"

namespace kerf::features {
namespace {

Region crop_for(const Grid& image, const ThumbnailOptions& options, Context& context) {
  if (options.cover != nullptr) require_same_shape(options.cover->grid(), "cover", image, "image");
  if (options.box == nullptr) return whole(image);
  const Region box = options.box->on(image);
  const std::optional<Region> marks =
      options.cover != nullptr ? bounds_of(*options.cover, 2, context) : std::nullopt;
  Region crop;
  for (int axis = 0; axis < 3; ++axis) {
    const Index margin = std::llround(options.margin * (box.end[axis] - box.begin[axis]));
    Index begin = box.begin[axis] - margin;
    Index end = box.end[axis] + margin;
    if (marks && marks->begin[axis] < begin) begin = marks->begin[axis] - margin;
    if (marks && marks->end[axis] > end) end = marks->end[axis] + margin;
    crop.begin[axis] = std::max<Index>(begin, 0);
    crop.end[axis] = std::min(end, whole(image).end[axis]);
  }
  return crop;
}

}  // namespace

Grid thumbnail_grid(const Grid& image, const ThumbnailOptions& options, Context& context) {
  const Grid crop = cropped(image, crop_for(image, options, context));
  const double room = static_cast<double>(options.max_pixels) / std::max<Index>(crop.size(), 1);
  const double scale = options.enlarge ? std::max(1.0, std::pow(room, 1.0 / crop.rank())) : 1;
  return scaled_grid(crop, scale, options.max_pixels);
}

Features thumbnail(const ColorReader& colors, const Grid& grid, Context& context) {
  require_resamplable(colors.grid(), grid);
  Features out(grid, colors.count(), context);
  if (grid.size() == 0) return out;
  const Grid& image = colors.grid();
  const Placement maps = placement(grid, image);
  Gather x = footprints(image.width(), grid.width(), maps[0]);
  const Gather y = footprints(image.height(), grid.height(), maps[1]);
  const Gather z = footprints(image.depth(), grid.depth(), maps[2]);
  const auto [first, last] = std::ranges::minmax(x.places);
  for (std::int32_t& place : x.places) place -= first;
  const Index width = last + 1 - first;
  const Index grain = 1 + 131072 / (width * y.count * z.count);
  context.parallel_for(grid.rows(), grain, [&, left = first](Index begin, Index end) {
    Features lines(Grid::picture(width, 2), colors.count(), context);  // A sum, and a term.
    for (Index row = begin; row < end; ++row) {
      for (int c = 0; c < colors.count(); ++c) std::fill_n(lines.row(0, c), lines.pitch(), 0.0F);
      for (Index k = 0; k < y.count * z.count; ++k) {
        const Index j = k % y.count * y.pitch + row % grid.height();
        const Index l = k / y.count * z.pitch + row / grid.height();
        const std::array weights{1.0F, z.weights[l] * y.weights[j]};
        if (weights[1] == 0) continue;
        colors.read({z.places[l] * image.height() + y.places[j], left, width}, lines.row(1),
                    lines.plane_pitch());
        for (int c = 0; c < colors.count(); ++c) {
          const std::array<const float*, 2> both{lines.row(0, c), lines.row(1, c)};
          weighted_sum(both, weights.data(), width, lines.row(0, c));
        }
      }
      for (int c = 0; c < colors.count(); ++c) {
        gather_sum(lines.row(0, c), x, 0, grid.width(), out.row(row, c));
      }
    }
  });
  return out;
}

}  // namespace kerf::features
