#include "nodes/features/spacing.h"

#include <algorithm>
#include <cmath>

namespace kerf::features {

double smallest_side(const Grid& grid) { return std::ranges::min(grid.spacing()); }

PerAxis relative_spacing(const Grid& grid) {
  const std::vector<double> spacing = grid.spacing();
  const double finest = smallest_side(grid);
  PerAxis relative{1, 1, 1};
  for (int axis = 0; axis < grid.rank(); ++axis) {
    const double step = spacing.at(grid.rank() - 1 - axis);
    if (!(step > 0) || !std::isfinite(step)) {
      throw Error("the spacing of ", grid.name("the image"), " along ", "xyz"[axis], " is ", step,
                  ", but must be a finite number above 0.");
    }
    relative[axis] = step / finest;
  }
  return relative;
}

double longest_side(const Grid& grid) {
  const auto [x, y, z] = relative_spacing(grid);
  return std::max({x * grid.width(), y * grid.height(), z * grid.depth()});
}

}  // namespace kerf::features
