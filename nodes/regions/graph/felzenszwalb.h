// Graph-based segmentation (Felzenszwalb and Huttenlocher 2004). The edges between pixels are taken
// from the lightest to the heaviest, and one of weight w joins the regions A and B if
//
//   w <= min(heaviest(A) + scale / |A|, heaviest(B) + scale / |B|),
//
// where heaviest(A) is the last edge that A grew by. In the same order, the edges that are left
// then join each region that is below the least area to its neighbour.
#pragma once

#include "nodes/regions/components.h"

namespace kerf::regions {

struct FelzenszwalbOptions {
  double scale = 300;
  Index min_area = 800;
  const Mask* mask = nullptr;
};

// The weights and the neighbours are those of PixelEdges.
Regions felzenszwalb(const Planes<float>& features, const FelzenszwalbOptions& options,
                     Context& context);

}  // namespace kerf::regions
