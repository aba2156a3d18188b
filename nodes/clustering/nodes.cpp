#include "nodes/clustering/kmeans/nodes.h"

#include "nodes/clustering/mean_shift/nodes.h"
#include "nodes/clustering/threshold/nodes.h"

KERF_PLUGIN("clustering", KERF_VERSION, kerf::clustering::ThresholdNodes,
            kerf::clustering::KMeansNodes, kerf::clustering::MeanShiftNodes)
