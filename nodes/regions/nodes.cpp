#include "nodes/regions/superpixels/nodes.h"

#include "nodes/regions/component_nodes.h"
#include "nodes/regions/graph/nodes.h"
#include "nodes/regions/watershed/nodes.h"

namespace kerf::regions {

KERF_PLUGIN("regions", KERF_VERSION, ComponentNodes, SuperpixelsNode, FloodNodes, GraphNodes)

}  // namespace kerf::regions
