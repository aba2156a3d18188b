// The outputs of each node that divides a picture into regions.
#pragma once

#include <kerf/node.h>

#include "nodes/regions/components.h"

namespace kerf::regions {

struct GivesRegions {
  Out<Labels> labels{"labels", "From 1 in the order of the scan, and 0 outside the mask."};
  Out<Index> count{"count", "How many regions there are."};

  void give(const Regions& regions) {
    labels = regions.labels;
    count = regions.count;
  }
};

}  // namespace kerf::regions
