// A division of a grid into equal cells, as square as its shape and spacing allow.
#pragma once

#include <kerf/labels.h>

namespace kerf::regions {

class Lattice {
 public:
  // About `count` cells over the whole grid, and no more than it has pixels.
  Lattice(const Grid& grid, double count, const Mask* mask, Context& context);

  // Along x, y or z. A step is a cell's side in pixels.
  Index cells(int axis) const { return cells_[axis]; }
  double step(int axis) const { return steps_[axis]; }

  // Only the cells that meet the mask have a number. It is -1 for the others.
  std::int32_t size() const { return size_; }
  std::int32_t number(Index x, Index y, Index z) const { return numbers_[index(x, y, z)]; }

 private:
  Index index(Index x, Index y, Index z) const { return (z * cells_[1] + y) * cells_[0] + x; }
  void divide(const Grid& grid, double count);
  void mark_cells_in(const Mask& mask, Context& context);

  std::array<Index, 3> cells_{};
  std::array<double, 3> steps_{};
  Buffer<std::int32_t> numbers_;
  std::int32_t size_ = 0;
};

}  // namespace kerf::regions
