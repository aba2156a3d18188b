// Superpixels by local clustering, after SLIC (Achanta et al. 2012). Each centre has a mean and a
// spread in each channel, as in Ban, Liu and Cao 2018, and takes the pixels near it for which
//
//   sum_c ((f_c - mean_c) / spread_c)^2 + log spread_c^2  +  weight * (distance / step)^2
//
// is least. There are twice as many centres as superpixels: the connected parts of their clusters
// are merged down to the count, which leaves more superpixels where there is more detail.
#pragma once

#include "nodes/regions/components.h"

namespace kerf::regions {

struct SuperpixelOptions {
  Index count = 600;
  double compactness = 1;  // Scales the weight of distance.
  int iterations = 2;
  const Mask* mask = nullptr;
};

// Each is connected across sides. There are at most `count`, unless the mask has more parts.
Regions superpixels(const Planes<float>& features, const SuperpixelOptions& options,
                    Context& context);

}  // namespace kerf::regions
