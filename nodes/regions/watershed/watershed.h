// Flooding, done on the graph of basins and the passes between them instead of pixel by pixel.
#pragma once

#include "nodes/regions/watershed/basins.h"

namespace kerf::regions {

// A minimum spanning forest rooted in the seeds (Cousty et al. 2009): each pixel gets the label of
// a seed that it reaches over the lowest possible pass. It is 0 where it reaches none.
Labels watershed(const Planes<float>& heights, const Labels& seeds, const TerrainOptions& options,
                 Context& context);

// A pit's dynamic is how far one must climb from it to reach a deeper one (Grimaud 1992). It is
// deep if that is at least `depth`, and at least `share` of the size of its own height.
struct Deep {
  double depth = 0;
  double share = 0;
};

// The deepest of each part of the mask always counts. They are numbered in the order of the scan.
class DeepPits {
 public:
  DeepPits(const Planes<float>& heights, Deep deep, const TerrainOptions& options,
           Context& context);

  std::int32_t count() const { return count_; }
  // One pixel of each.
  Labels seeds(Context& context) const;
  // The watershed from them, for which the basins need not be found again.
  Labels catchments(Context& context) const;

 private:
  Terrain terrain_;
  Basins basins_;
  std::vector<Pass> spills_;           // A minimum spanning forest, from its lowest pass up.
  std::vector<std::int32_t> numbers_;  // Of each basin's pit, or 0 if that is shallow.
  std::int32_t count_ = 0;
};

}  // namespace kerf::regions
