// Otsu's thresholds for any number of classes (Otsu 1979). The least within-class sum of squares
// is found by dynamic programming over the places of the cuts. The best last cut only moves up
// with the end of the range, so each class costs  n log n  by divide and conquer (Wu 1991).
#pragma once

#include <kerf/context.h>

namespace kerf::clustering {

// Values that stay together.
struct Bin {
  double mean;
  Index count;  // Positive.
};

// `bins` ascend. Returns the last bin of each class but the highest, which are fewer than
// `classes` - 1 if there are too few bins. Of equally good cuts it takes the lowest.
std::vector<Index> otsu_cuts(std::span<const Bin> bins, int classes, Context& context);

}  // namespace kerf::clustering
