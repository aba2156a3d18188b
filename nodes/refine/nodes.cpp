#include "nodes/refine/flatten/nodes.h"

#include "nodes/refine/masks/nodes.h"
#include "nodes/refine/pictures/nodes.h"
#include "nodes/refine/plot/nodes.h"

namespace kerf::refine {

KERF_PLUGIN("refine", KERF_VERSION, MaskNodes, FlattenNode, PictureNodes, Plot)

}  // namespace kerf::refine
