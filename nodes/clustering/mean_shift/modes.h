// Clustering by mean shift in feature space (Fukunaga and Hostetler 1975; Cheng 1995). Samples that
// climb to the same peak of the kernel density estimate form a cluster, the peak's basin.
#pragma once

#include "nodes/clustering/mean_shift/mean_shift.h"

namespace kerf::clustering {

struct ModeOptions {
  double bandwidth = 1;
  Kernel kernel = Kernel::flat;
  int iterations = 300;
  double tolerance = 1e-3;  // A climb ends with a step of at most this many bandwidths.
  Index min_area = 1;       // A basin of fewer samples joins the nearest mode with enough.
};

struct Climb {
  std::vector<float> path;  // (steps + 1, channels)
  double density = 0;       // At the last step, up to a factor.
  std::int32_t basin = 0;
};

struct Basins {
  std::vector<float> modes;  // (k, channels), from the densest down.
  Labels labels;
  std::vector<Climb> climbs;  // One from each of the cells of summarize().
};

// A peak within one bandwidth of a higher one is merged into it. The samples must be finite.
Basins find_basins(const Features& samples, const ModeOptions& options, Context& context);

}  // namespace kerf::clustering
