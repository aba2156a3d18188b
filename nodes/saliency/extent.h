// How well an estimate of the object fills its box, and where each region lies with respect to it.
// The estimate is sampled at the centres of 24 slices along each axis.
#pragma once

#include <kerf/geometry.h>

#include "nodes/saliency/cues.h"

namespace kerf::saliency {

struct Extent {
  // 0  The least over the axes of the highest log odds in the region's slice of the box. Where that
  //    is low, the object falls short of a side.
  // 1  For all alike, the logarithm of the share of the box that is the object.
  Features cues;
  // Of probabilities, as seen along z:
  // 0, 1  The lower and the higher of the highest to the region's left and to its right.
  // 2, 3  The highest above it, and below it.
  // 4, 5  The mean of its column, and of its row.
  Features around;
};

Extent extent_of(const RegionGraph& graph, const Features& probability, const Region& box,
                 Context& context);

}  // namespace kerf::saliency
