// Cuts a band along the outline of a mask anew, by the energy of band_cut.h with the odds of
// outline_tile.h. Each tile is cut by itself, so tiles run in parallel, and the graph stays small
// however ragged the outline is.
#pragma once

#include "nodes/select/memo.h"
#include "nodes/select/sharpen/level.h"

namespace kerf::select {

struct OutlineCosts {
  double gamma;
  double loyalty;  // In nats, for each pixel of depth.
};

// The pixels that a tile's cut changes, counted along its rows. The key is all that they depend on
// but the colours and the costs: the level's size and the tile's place, and its labels and marks.
using TileKey = std::pair<std::array<Index, 4>, std::string>;
using KnownTiles = Memo<TileKey, std::vector<std::uint16_t>>;

void cut_outline(Level& level, OutlineCosts costs, KnownTiles& known, Context& context);

}  // namespace kerf::select
