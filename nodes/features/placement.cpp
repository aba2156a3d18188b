#include "nodes/features/placement.h"

#include <algorithm>

namespace kerf::features {
namespace {

// Along x, y and z, in the image's pixels. The field `crop` has these as rows.
struct Crop {
  std::array<double, 3> image{1, 1, 1};
  std::array<double, 3> begin{0, 0, 0};
  std::array<double, 3> end{1, 1, 1};
};

Crop crop_of(const Grid& grid) {
  Crop crop;
  const Value stated = grid.value().find("crop");
  if (!stated) {
    std::ranges::copy(whole(grid).end, crop.image.begin());
    crop.end = crop.image;
    return crop;
  }
  const auto numbers = Array(stated).to_vector<double>();
  for (int axis = 0; axis < 3; ++axis) {
    const auto at = [&](int row) { return numbers.size() == 9 ? numbers[3 * row + axis] : -1; };
    if (!(at(1) >= 0 && at(2) - at(1) > 1e-3 && at(2) <= at(0) + 1e-3 && at(0) < 0x1p31)) {
      throw Error("a grid's 'crop' needs three rows of x, y and z: the size of the image, and ",
                  "where a part of it begins and ends.");
    }
    crop.image[axis] = at(0);
    crop.begin[axis] = at(1);
    crop.end[axis] = at(2);
  }
  return crop;
}

Grid with_crop(const Grid& grid, const Value& crop) {
  const Value& plain = grid.value();
  return Grid(Value::record(Grid::type.name, {{"shape", plain["shape"]},
                                              {"spacing", plain["spacing"]},
                                              {"origin", plain["origin"]},
                                              {"file", grid.file()},
                                              {"crop", crop}}));
}

}  // namespace

Region whole(const Grid& grid) { return {{}, grid.extent()}; }

Placement placement(const Grid& from, const Grid& to) {
  const Crop a = crop_of(from);
  const Crop b = crop_of(to);
  Placement maps;
  for (int axis = 0; axis < 3 && from.size() > 0 && to.size() > 0; ++axis) {
    const double between_images = b.image[axis] / a.image[axis];
    const double density = whole(to).end[axis] / (b.end[axis] - b.begin[axis]);
    const double step = (a.end[axis] - a.begin[axis]) / whole(from).end[axis];
    maps[axis] = {(a.begin[axis] * between_images - b.begin[axis]) * density,
                  step * between_images * density};
  }
  return maps;
}

bool same_ground(const Grid& a, const Grid& b) {
  const Placement maps = placement(a, b);
  for (int axis = 0; axis < 3 && a.size() > 0 && b.size() > 0; ++axis) {
    const double overhang = maps[axis](whole(a).end[axis]) - whole(b).end[axis];
    if (std::abs(maps[axis].offset) > 1e-6 || std::abs(overhang) > 1e-6) return false;
  }
  return true;
}

Grid image_grid(const Grid& grid) {
  if (!grid.value().find("crop")) return grid;
  const Crop crop = crop_of(grid);
  return Grid(Shape(crop.image.rend() - grid.rank(), crop.image.rend()), {}, {}, grid.file());
}

Region region_on(const Grid& to, const Region& region, const Grid& from) {
  if (to.size() == 0) return whole(to);
  const Placement maps = placement(from, to);
  Region moved;
  for (int axis = 0; axis < 3; ++axis) {
    const Index length = whole(to).end[axis];
    const auto edge = [&](Index at) -> Index { return std::llround(maps[axis](at)); };
    moved.begin[axis] = std::clamp<Index>(edge(region.begin[axis]), 0, length - 1);
    moved.end[axis] = std::clamp(edge(region.end[axis]), moved.begin[axis] + 1, length);
  }
  return moved;
}

Grid cropped(const Grid& grid, const Region& region) {
  if (grid.size() == 0) return grid;
  const Placement maps = placement(grid, image_grid(grid));
  Shape shape = grid.shape();
  std::vector<double> origin = grid.origin();
  std::vector<double> crop(9);
  for (int axis = 0; axis < 3; ++axis) {
    crop[axis] = crop_of(grid).image[axis];
    crop[3 + axis] = maps[axis](region.begin[axis]);
    crop[6 + axis] = maps[axis](region.end[axis]);
    if (const int i = grid.rank() - 1 - axis; i >= 0) {
      shape[i] = region.end[axis] - region.begin[axis];
      origin.at(i) += grid.spacing().at(i) * region.begin[axis];
    }
  }
  return with_crop(Grid(shape, grid.spacing(), origin, grid.file()),
                   Array::of(crop, {3, 3}).value());
}

Grid regridded(const Grid& grid, const Shape& shape) {
  if (shape == grid.shape()) return grid;
  std::vector<double> spacing = grid.spacing();
  std::vector<double> origin = grid.origin();
  for (int axis = 0; axis < grid.rank(); ++axis) {
    const double step = spacing.at(axis) * grid.shape()[axis] / shape[axis];
    origin.at(axis) += (step - spacing[axis]) / 2;
    spacing[axis] = step;
  }
  return with_crop(Grid(shape, spacing, origin, grid.file()), grid.value().find("crop"));
}

}  // namespace kerf::features
