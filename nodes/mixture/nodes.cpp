#include "nodes/mixture/fusion/nodes.h"

#include "nodes/mixture/gaussians/nodes.h"
#include "nodes/mixture/marked_nodes.h"
#include "nodes/mixture/topics/nodes.h"

KERF_PLUGIN("mixture", KERF_VERSION, kerf::mixture::GaussianNodes, kerf::mixture::FusionNodes,
            kerf::mixture::TopicNodes, kerf::mixture::MarkedNodes)
