// The size of a grid's pixels along x, y and z, for algorithms in which distances count.
#pragma once

#include <kerf/grid.h>

namespace kerf::features {

// A number for each of x, y and z.
using PerAxis = std::array<double, 3>;

// The shortest side of a pixel.
double smallest_side(const Grid& grid);

// The sides of a pixel, in units of the shortest. 1 along an axis that the grid lacks.
PerAxis relative_spacing(const Grid& grid);

// The longest side of the whole grid, in that unit.
double longest_side(const Grid& grid);

}  // namespace kerf::features
