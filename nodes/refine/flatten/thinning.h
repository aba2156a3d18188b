// An even sample of a grid, small enough that looking at it several times costs nothing.
#pragma once

#include <kerf/labels.h>

namespace kerf::refine {

class Thinning {
 public:
  // The grid is not empty, and the mask may be null.
  Thinning(const Grid& full, const Mask* mask, Context& context);

  // Its spacing is in units of the full grid's smallest.
  const Grid& grid() const { return inside_.grid(); }
  const Mask& inside() const { return inside_; }
  double stride(int axis) const { return strides_[axis]; }
  Index source_row(Index row) const;

  Planes<float> take(const Planes<float>& full, Context& context) const;

  // The values of a sample that are within the mask, and those of them that are on its rim.
  std::vector<float> values(const Planes<float>& sample) const;
  std::vector<float> on_rim(const Planes<float>& sample) const;

  // Calls `visit(axis, row, x, next row, next x)` for each two neighbours within the mask.
  template <class Visit>
  void for_neighbours(const Visit& visit) const {
    const Index height = grid().height();
    for (Index row = 0; row < grid().rows(); ++row) {
      const auto along = [&](int axis, Index other, Index dx) {
        for (Index x = 0, end = grid().width() - dx; x < end; ++x) {
          if (inside_.at(x, row) && inside_.at(x + dx, other)) visit(axis, row, x, other, x + dx);
        }
      };
      along(0, row, 1);
      if ((row + 1) % height != 0) along(1, row + 1, 0);
      if (row + height < grid().rows()) along(2, row + height, 0);
    }
  }

 private:
  Index full_height_;
  std::array<double, 3> strides_;
  Mask inside_;
};

}  // namespace kerf::refine
