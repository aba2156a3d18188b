// Where the regions of a graph lie in a box.
#pragma once

#include <kerf/geometry.h>
#include <kerf/region_graph.h>

namespace kerf::saliency {

inline int axes_of(const RegionGraph& graph) { return graph.labels.grid().depth() > 1 ? 3 : 2; }

// From 0 to 1 across the box.
inline double position_in(const Region& box, const RegionGraph& graph, Index region, int axis) {
  const double at = graph.centroids[region][axis] + 0.5 - box.begin[axis];
  return at > 0 ? std::min(at / (box.end[axis] - box.begin[axis]), 1.0) : 0;
}

// Calls `visit(region)` for each pixel of `part` that is in the graph.
template <class Visit>
void for_regions_in(const Region& part, const RegionGraph& graph, const Visit& visit) {
  const Index regions = graph.regions();
  for (Index z = part.begin[2]; z < part.end[2]; ++z) {
    for (Index y = part.begin[1]; y < part.end[1]; ++y) {
      const std::int32_t* labels = graph.labels.row(z * graph.labels.grid().height() + y);
      for (Index x = part.begin[0]; x < part.end[0]; ++x) {
        if (labels[x] > 0 && labels[x] <= regions) visit(labels[x] - 1);
      }
    }
  }
}

}  // namespace kerf::saliency
