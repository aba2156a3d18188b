// The vector kernels that find basins, each on one row of a terrain.
#pragma once

#include "nodes/regions/watershed/terrain.h"

namespace kerf::regions {

// Each place of a terrain has a link: the place that it drains to, or ~basin where the water stops.
// Basin 0 is the walls. A pixel is flat while it is linked to itself.

// Links each pixel but the sinks to its steepest lower neighbour.
void link_downhill(const Terrain& terrain, Index row, std::int32_t* links);

// Where a flat pixel has a neighbour that is as high and not flat.
struct Exit {
  std::int32_t from;
  std::int32_t to;
};
void find_exits(const Terrain& terrain, Index row, const std::int32_t* links,
                std::vector<Exit>& exits);

// Links each flat pixel to an earlier neighbour that is as high. Those that have none are pits.
void link_backward(const Terrain& terrain, Index row, std::int32_t* links,
                   std::vector<std::int32_t>& pits);

// Two neighbouring pixels of different basins, and the height of the higher.
struct Pass {
  std::int32_t a;
  std::int32_t b;
  float height;
};

// These two need each link to name a basin.

// The passes to later pixels, but for those between two of the basins up to `seeded`. Returns their
// number, and writes them if `to` is not null.
Index find_passes(const Terrain& terrain, Index row, const std::int32_t* links, std::int32_t seeded,
                  Pass* to);

void look_up(const std::int32_t* links, Index width, const std::int32_t* of_basin,
             std::int32_t* to);

}  // namespace kerf::regions
