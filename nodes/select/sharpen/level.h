// A cut-out at one resolution, which is worked on in tiles along its outline. The colours of the
// image itself are read tile by tile, and are never whole in floats.
#pragma once

#include <variant>

#include "nodes/features/color.h"
#include "nodes/select/sharpen/constraints.h"

namespace kerf::select {

struct Level {
  std::variant<features::ColorReader, Features> colors;
  Constraints fixed;
  Mask mask;      // Agrees with `fixed`.
  Region ground;  // All beyond it is fixed as background.

  const Grid& grid() const { return mask.grid(); }
  int channels() const;

  // The channels go `plane` floats apart.
  void read_colors(Strip part, float* to, Index plane) const;
  // A square that overlaps the grid. Beyond the grid, the border's colours repeat.
  Features patch(Pixel corner, Index side, Context& context) const;

  // The corners, which are multiples of `side`, of the tiles that have both labels within `margin`.
  std::vector<Pixel> outline_tiles(Index side, Index margin, Context& context) const;
};

}  // namespace kerf::select
