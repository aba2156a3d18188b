// Finds the boundaries between parts, and measures them.
#pragma once

#include <kerf/region_graph.h>

#include "nodes/regions/components.h"

namespace kerf::regions {

// Sets the graph's edges, lengths and cues. A cue is read on both sides of a boundary.
void measure_boundaries(const Parts& parts, const std::vector<Planes<float>>& cues,
                        RegionGraph& graph, Context& context);

}  // namespace kerf::regions
