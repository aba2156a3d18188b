// The neighbours of a pixel, and pairwise terms that need no image.
#pragma once

#include <kerf/energy.h>

namespace kerf::energy {

// Half of the neighbours, so that each edge is listed once: right, down, down-right, down-left, and
// then those in the next slice.
std::vector<Offset> neighbours(int rank, bool diagonals);

// Whether it leads to one of the 26 pixels around.
bool is_neighbour(Offset offset);

// In units of the grid's smallest spacing.
double distance(const Grid& grid, Offset offset);

// Each edge weighs  weight / distance.
Pairwise potts(const Grid& grid, double weight, bool diagonals, Context& context);

// From arrays, of which either may be null. With `edges`, (E, 2), the weights are (E). Otherwise
// they are (neighbours, grid's shape...), and a table has no edges. Absent weights are 1.
Pairwise pairwise_from(const Grid& grid, const Array* weights, const Array* edges,
                       Context& context);

// min(|a - b|^power, cap), for each pair of labels.
Array truncated_costs(int labels, int power, double cap);

}  // namespace kerf::energy
