// The evidence that a pixel of the background lies on a thin part of the object.
//
// A ridge's height is how far a pixel's colour is from every blend of its two flanks, in the best
// of four directions, so a step between two colours has none. It counts against the usual height
// in the tile, and so a line stands out on a plain ground, but not among grass. The colour must
// also be likelier on the object than that of either flank.
#pragma once

#include "nodes/select/sharpen/color_odds.h"

namespace kerf::select {

inline constexpr Index ridge_tile = 48;
inline constexpr Index ridge_flank = 4;  // How far to each side. Wider parts need a coarser level.
inline constexpr int ridge_unit = 16;    // Of evidence, to a nat.

// Fills the tile of `evidence` at that corner. It is 0 off the crest of a ridge, and on the object.
void find_ridges(const Level& level, const ColorOdds& odds, Pixel corner,
                 Planes<std::uint8_t>& evidence, Context& context);

}  // namespace kerf::select
