// Hierarchical merging. Again and again, the two neighbouring regions become one for which
//
//   cost = contrast * (|A| |B| / (|A| + |B|) / total area)^size / (share of the outline)^outline
//
// is least. The share is that which their boundary has in the shorter of their outlines. With the
// contrast of means alone and a size weight of 1/2, this is the criterion of Ward 1963.
#pragma once

#include "nodes/regions/graph/contrast.h"

namespace kerf::regions {

struct MergeWeights {
  ContrastWeights contrast{};
  double size = 0.5;
  double outline = 0;
};

struct Hierarchy {
  struct Merge {
    std::int32_t a;
    std::int32_t b;
    float height;  // The highest cost so far.
  };

  // The group of each region, after the merges up to `height`, and as many more as it takes to
  // leave at most `count` groups or the graph's connected parts.
  std::vector<std::int32_t> cut(double height, Index count, Context& context) const;

  std::int32_t regions;
  std::vector<Merge> merges;
  std::vector<float> strengths;  // For each boundary, the height at which it vanishes.
};

// A region with n > 64 neighbours has all its costs renewed only at every (n / 64)th merge, which
// keeps a background that swallows many islands from taking quadratic time.
Hierarchy merge_regions(const RegionGraph& graph, const MergeWeights& weights, Context& context);

}  // namespace kerf::regions
