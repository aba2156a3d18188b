// What is known of a product photo when its cut is mended.
#pragma once

#include <kerf/energy.h>
#include <kerf/image.h>
#include <kerf/labels.h>

#include <algorithm>

namespace kerf::select {

struct StudioPhoto {
  const Features& colors;
  const Features& backdrop;
  const Features& sharpness;  // These two are as in SharpEdges.
  double noise;
};

// Whether `test(x, y)` holds `reach` pixels to the left, to the right, above or below.
template <class Test>
bool any_around(const Grid& grid, Index x, Index y, Index reach, const Test& test) {
  return test(std::max<Index>(x - reach, 0), y) || test(std::min(x + reach, grid.width() - 1), y) ||
         test(x, std::max<Index>(y - reach, 0)) || test(x, std::min(y + reach, grid.height() - 1));
}

}  // namespace kerf::select
