#include "nodes/select/tools/places.h"

#include <algorithm>
#include <cmath>

namespace kerf::select {

std::vector<Place> places_of(const Points& points, const Grid& grid) {
  if (points.size() > 0 && points.rank != grid.rank()) {
    throw Error("the points have ", points.rank, " coordinates each, but ", grid.name("the image"),
                " is ", grid.size_text(), ".");
  }
  const std::array extent = grid.extent();
  std::vector<Place> places;
  for (Index i = 0; i < points.size(); ++i) {
    std::array<Index, 3> pixel{};
    std::string text;
    bool inside = true;
    for (int axis = 0; axis < points.rank; ++axis) {
      const double at = points.at(i, axis);
      text += concat(axis > 0 ? "," : "", at);
      inside = inside && at >= -0.5 && at < static_cast<double>(extent[axis]) && extent[axis] > 0;
      if (inside)
        pixel[axis] = std::min(static_cast<Index>(std::floor(at + 0.5)), extent[axis] - 1);
    }
    if (!inside) {
      throw Error("point ", text, " lies outside ", grid.name("the image"), ", which is ",
                  grid.size_text(), ".");
    }
    places.push_back({pixel[0], pixel[2] * grid.height() + pixel[1]});
  }
  return places;
}

Points points_of(const std::vector<Place>& places) {
  Points points;
  for (const auto [x, row] : places) {
    points.coordinates.push_back(static_cast<double>(x));
    points.coordinates.push_back(static_cast<double>(row));
  }
  return points;
}

}  // namespace kerf::select
