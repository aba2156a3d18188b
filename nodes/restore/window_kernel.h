// The inner loops of windows.h, on one plane of a tile.
#pragma once

#include "nodes/restore/windows.h"

namespace kerf::restore {

// A part of a plane. In memory it has a margin of `window_side` all round.
struct Tile {
  static constexpr Index max_width = 240;
  static constexpr Index max_height = 96;
  static constexpr Index pitch = max_width + 32;  // With room for a vector beyond the margins.
  static constexpr Index max_size = (max_height + Index{2} * window_side) * pitch;

  Index size() const { return (height + Index{2} * window_side) * pitch; }

  Index x;
  Index y;
  Index width;
  Index height;
};

inline constexpr Index window_scratch_size =
    Tile::max_size + Index{window_side} * (window_side + 3) * Tile::pitch;

// The pointers are aligned. `from` is finite up to the pitch. `to` has no margin on the left, and
// what it gets in the others is arbitrary.
void sparsify_tile(const Tile& tile, const SparsifyOptions& options, const float* from,
                   const float* pilot, float* to, float* scratch);

}  // namespace kerf::restore
