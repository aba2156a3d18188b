// Spreads cues between regions that no strong boundary parts (Zhu et al. 2014). The result y
// minimises, with areas a and lengths l in units of their means,
//
//   sum_i a_i (y_i - x_i)^2  +  strength * sum_ij l_ij / (least_wall + exp(wall_ij)) (y_i - y_j)^2.
#pragma once

#include "nodes/saliency/cues.h"

namespace kerf::saliency {

struct SpreadOptions {
  double strength = 1;
  double least_wall = 0.25;
};

// The factors of the system are kept as scratch, for as long as it stays the same.
Features spread(const RegionGraph& graph, const Features& walls, const Features& cues,
                const SpreadOptions& options, Context& context);

// The mean cues of each region's neighbours, by the lengths of the boundaries; 0 if it has none.
Features neighbour_means(const RegionGraph& graph, const Features& cues, Context& context);

}  // namespace kerf::saliency
