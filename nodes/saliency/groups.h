// What is known of the larger parts that a region belongs to. A part that lies mostly in the box is
// likely to be the object's, and one that reaches far outside is not (Zhu et al. 2014).
#pragma once

#include "nodes/saliency/cues.h"

namespace kerf::saliency {

// For each of `counts` in turn, the regions are merged across the lowest boundaries until at most
// that many groups are left. Two cues describe a region's group: the root of its mean `marked`, and
// the logarithm of its share of the picture.
Features group_cues(const RegionGraph& graph, std::span<const double> heights,
                    const Features& marked, std::span<const int> counts, Context& context);

}  // namespace kerf::saliency
