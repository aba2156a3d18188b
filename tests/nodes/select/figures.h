// Shapes with a known outline, on grids of any size.
#pragma once

#include <functional>

#include "tests/nodes/random_features.h"

namespace kerf::select {

using Figure = std::function<bool(double x, double y)>;

inline const Grid& scene() {
  static const Grid grid = Grid::picture(480, 320);
  return grid;
}

inline bool in_body(double x, double y) { return std::hypot(x - 150, y - 160) < 80; }

// The figure is in the pixels of `scene`.
inline Mask drawn(const Figure& figure, const Grid& grid, Context& context) {
  const double scale = static_cast<double>(scene().width()) / grid.width();
  return filled<Mask>(grid, 1, context, [&](Index x, Index y, int) {
    return figure((x + 0.5) * scale, (y + 0.5) * scale);
  });
}

inline Index wrong_pixels(const Mask& mask, const Figure& figure, Context& context) {
  const Mask truth = drawn(figure, mask.grid(), context);
  Index wrong = 0;
  for_pixels(mask.grid(), [&](Index x, Index y) { wrong += mask.at(x, y) != truth.at(x, y); });
  return wrong;
}

}  // namespace kerf::select
