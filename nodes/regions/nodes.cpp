#include "nodes/regions/watershed/nodes.h"

#include "nodes/regions/component_nodes.h"
#include "nodes/regions/graph/nodes.h"

namespace kerf::regions {

KERF_PLUGIN("regions", KERF_VERSION, ComponentNodes, FloodNodes, GraphNodes)

}  // namespace kerf::regions
