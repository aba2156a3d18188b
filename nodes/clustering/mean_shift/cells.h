// A few thousand weighted points that stand for any number of samples.
#pragma once

#include <kerf/labels.h>

#include "nodes/clustering/weighted.h"

namespace kerf::clustering {

inline constexpr Index most_cells = 4096;

struct Cells {
  Weighted points;  // A table of the cells' means.
  Labels labels;    // Each sample's cell.
};

// Up to `most_cells` samples each have a cell of their own. More are put into the finest cubes that
// are few enough, from 1/16 to 1/2 of `scale` wide, or else grouped around some of their number.
Cells summarize(const Features& samples, double scale, Context& context);

}  // namespace kerf::clustering
