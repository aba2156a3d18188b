#include "nodes/regions/superpixels/lattice.h"

#include <algorithm>
#include <cmath>

#include "nodes/features/spacing.h"
#include "nodes/regions/runs.h"

namespace kerf::regions {

Lattice::Lattice(const Grid& grid, double count, const Mask* mask, Context& context) {
  divide(grid, count);
  numbers_ = Buffer<std::int32_t>(cells_[0] * cells_[1] * cells_[2], context);
  std::fill(numbers_.begin(), numbers_.end(), mask == nullptr ? 1 : 0);
  if (mask != nullptr) mark_cells_in(*mask, context);
  for (std::int32_t& number : numbers_) number = number != 0 ? size_++ : -1;
}

// The shortest axis is settled first, and the longer ones make up for its rounding.
void Lattice::divide(const Grid& grid, double count) {
  const std::array<Index, 3> extent = grid.extent();
  const std::array<double, 3> sides = features::relative_spacing(grid);
  const auto length = [&](int axis) { return extent[axis] * sides[axis]; };
  std::array axes{0, 1, 2};
  std::ranges::stable_sort(axes, {}, length);
  double room = length(0) * length(1) * length(2);
  auto pixels = static_cast<double>(grid.size());
  for (int left = 3; const int axis : axes) {
    pixels /= extent[axis];
    const double ideal = length(axis) / std::pow(room / count, 1.0 / left--);
    const double enough = std::max(std::round(ideal), std::ceil(count / pixels));
    cells_[axis] = static_cast<Index>(std::clamp<double>(enough, 1, extent[axis]));
    steps_[axis] = static_cast<double>(extent[axis]) / cells_[axis];
    count /= cells_[axis];
    room /= length(axis);
  }
}

void Lattice::mark_cells_in(const Mask& mask, Context& context) {
  const Grid& grid = mask.grid();
  const auto cell = [&](int axis, Index at) {
    return static_cast<Index>(std::ceil((at + 0.5) / step(axis))) - 1;
  };
  const Runs runs(mask, {}, context);
  for (Index row = 0; row < grid.rows(); ++row) {
    std::int32_t* in_row =
        &numbers_[index(0, cell(1, row % grid.height()), cell(2, row / grid.height()))];
    runs.in_row(row, [&](std::int32_t run, Index begin, Index end) {
      if (runs.value(run) == Runs::none) return;
      std::fill(in_row + cell(0, begin), in_row + cell(0, end - 1) + 1, 1);
    });
  }
}

}  // namespace kerf::regions
