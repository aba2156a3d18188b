// What a box says about the regions in it. An object lies away from the sides, yet comes near each
// (Lempitsky et al. 2009), and strong boundaries part it from the outside (Wei et al. 2012; Zhang
// et al. 2015). Where the box meets the picture's border, that border stands in for the outside.
#pragma once

#include <kerf/geometry.h>

#include "nodes/saliency/cues.h"

namespace kerf::saliency {

struct BoxCues {
  // 0, 1, 2  The log distances to the sides along x and z, summed; along y; and to the nearest.
  // 3, 4     The logs of the highest merge height, and of the sum of the changes of colour, on the
  //          best path to the outside or to the border.
  // 5, 6     The logs of the share that is in the box, and of the area over the usual one.
  // 7        The contact with the border, from 0 to 1. Objects often leave by the bottom, so that
  //          does not count.
  // 8, 9     The contact with any side times b; and b, the squared share of sides on the border.
  Features cues;
  Features inside;  // The share of each region that is in the box.
  Features beyond;  // 1 for a region that is outside, or has contact.
  Features level;   // From 0 at the top of the box to 1 at its bottom.
};

BoxCues box_cues(const RegionGraph& graph, std::span<const double> heights, const Region& box,
                 Context& context);

// 1 outside the box, and 0 in it.
Seeds marks_outside(const Region& box, const Grid& grid, Context& context);

}  // namespace kerf::saliency
