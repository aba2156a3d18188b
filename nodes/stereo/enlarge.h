// Takes the disparities of a shrunk pair back to the full size. Each tile tries only those that lie
// near one of its rough ones. A pixel pays its matching cost, unless it is occluded, and for the
// distance from its rough disparity. It takes what is cheapest after edge-aware averaging. So time
// and memory hardly depend on the number of disparities.
#pragma once

#include "nodes/stereo/occlusions.h"
#include "nodes/stereo/pair.h"

namespace kerf::stereo {

// `rough` itself, if it has the pair's size.
Checked enlarged(const Checked& rough, const Pair& pair, Context& context);

}  // namespace kerf::stereo
