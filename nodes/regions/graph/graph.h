// Builds the region adjacency graph of labels.
#pragma once

#include <kerf/region_graph.h>

#include "nodes/regions/components.h"

namespace kerf::regions {

// `words` and `cues` cover the same picture as the regions, at any resolution.
struct Measurements {
  const Planes<float>* features = nullptr;
  std::vector<Labels> words{};  // Each is a vocabulary, and they are numbered one after another.
  std::vector<Planes<float>> cues{};  // Each channel is one. None may be negative.
};

// Each pixel under the mask, which may be null, as a region of its own.
Regions number_pixels(const Grid& grid, const Mask* mask, Context& context);

// Regions are neighbours where their pixels share a side.
RegionGraph region_graph(const Parts& parts, const Measurements& measurements, Context& context);

}  // namespace kerf::regions
