// The catchment basins of a terrain. Each pixel drains down its steepest slope, and across a
// plateau to the nearest place that has one (Meijster and Roerdink 1998).
#pragma once

#include "nodes/regions/watershed/drainage.h"

namespace kerf::regions {

struct Basins {
  // Basins count from 1. Those of the seeds' labels come first, and then one for each pit.
  std::vector<std::int32_t> seed_labels;
  std::vector<std::int32_t> pits;  // In the order of the scan. A level floor may have several.
  Buffer<std::int32_t> links;      // ~basin at each place.

  std::int32_t seeded() const { return static_cast<std::int32_t>(seed_labels.size()); }
  std::int32_t count() const { return seeded() + static_cast<std::int32_t>(pits.size()); }
};

// The seeds, which may be null, become sinks of the terrain unless they are outside its mask.
Basins basins_of(Terrain& terrain, const Labels* seeds, Context& context);

}  // namespace kerf::regions
