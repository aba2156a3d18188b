// A region graph as labels, as a map of its boundaries, and as tables.
#pragma once

#include <kerf/region_graph.h>
#include <kerf/table.h>

#include "nodes/regions/components.h"

namespace kerf::regions {

// `groups` holds a number below graph.regions() for each region. Those with the same become one.
Regions paint_groups(const RegionGraph& graph, std::span<const std::int32_t> groups,
                     Context& context);

// `strengths` holds a number for each boundary. A pixel gets the greatest of those between it and
// the next pixel along any axis, or 0.
Planes<float> paint_boundaries(const RegionGraph& graph, std::span<const float> strengths,
                               Context& context);

Table table_of_regions(const RegionGraph& graph);
Table table_of_boundaries(const RegionGraph& graph);

}  // namespace kerf::regions
