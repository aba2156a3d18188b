#include "nodes/select/backdrop/nodes.h"

#include <kerf/node.h>

#include "nodes/select/choice_nodes.h"
#include "nodes/select/prior/nodes.h"
#include "nodes/select/seed_nodes.h"
#include "nodes/select/sharpen/nodes.h"
#include "nodes/select/strokes/nodes.h"
#include "nodes/select/tools/nodes.h"

namespace kerf::select {

KERF_PLUGIN("select", KERF_VERSION, SeedNodes, ChoiceNodes, SharpenNodes, PriorNodes, StrokeNodes,
            BackdropNodes, ToolNodes)

}  // namespace kerf::select
