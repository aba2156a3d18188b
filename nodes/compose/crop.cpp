#include "nodes/compose/crop.h"

#include <kerf/strips.h>

#include <algorithm>

#include "nodes/features/bounds.h"
#include "nodes/features/placement.h"

namespace kerf::compose {
namespace {

Mask visible_pixels(const Image& image, double faint, Context& context) {
  const auto limit = static_cast<float>(faint * opaque(image.data().dtype()));
  Mask visible(image.grid(), context);
  for_strips(image.grid(), context, [&](Strip strip) {
    StripBuffer<float> alpha;
    image.read_part(strip.row, strip.x, strip.size, image.colors(), alpha.data());
    std::transform(alpha.begin(), alpha.begin() + strip.size, strip.of(visible),
                   [limit](float cover) { return cover > limit; });
  });
  return visible;
}

}  // namespace

Region object_bounds(const Image& image, const Mask* mask, double faint, Context& context) {
  const Grid& grid = image.grid();
  if (mask == nullptr && !image.has_alpha()) {
    throw Error(grid.name("the image"), " has no alpha to tell where its object is. Give a mask.");
  }
  if (mask != nullptr) require_same_shape(mask->grid(), "mask", grid, "image");
  const std::optional<Region> bounds = features::bounds_of<bool>(
      mask != nullptr ? *mask : visible_pixels(image, faint, context), true, context);
  if (bounds) return *bounds;
  throw Error("no object was found in ", grid.name("the image"), ": its ",
              mask != nullptr ? "mask" : "cut-out", " is empty. If there is one, cut it out with ",
              "a box around it.");
}

Region widened(const Region& region, Margin margin, const Grid& grid) {
  Region wide = features::whole(grid);
  for (int axis = 0; axis < 3; ++axis) {
    const Index more = margin.pixels(region.end[axis] - region.begin[axis]);
    wide.begin[axis] = std::max<Index>(region.begin[axis] - more, 0);
    wide.end[axis] = std::min(region.end[axis] + more, wide.end[axis]);
  }
  return wide;
}

Image crop(const Image& image, const Region& region) {
  const Grid placed = features::cropped(image.grid(), region);
  const Grid grid(placed.shape(), placed.spacing(), placed.origin(), placed.file());
  const Array& data = image.data();
  Shape shape = grid.shape();
  if (data.rank() > grid.rank()) shape.push_back(image.channels());
  const std::byte* first =
      image.row_bytes(region.begin[2] * image.grid().height() + region.begin[1]) +
      region.begin[0] * image.pixel_stride();
  const Array part = Array::view(data.value(), const_cast<std::byte*>(first), data.dtype(), shape,
                                 {data.strides().begin(), data.strides().end()});
  return Image(Field(grid, part), image.has_alpha(), image.stated_levels());
}

}  // namespace kerf::compose
