#include <kerf/node.h>

#include "nodes/inference/dense/dense_node.h"
#include "nodes/inference/solve_node.h"

KERF_PLUGIN("inference", KERF_VERSION, kerf::inference::Solve, kerf::inference::DenseCrf)
