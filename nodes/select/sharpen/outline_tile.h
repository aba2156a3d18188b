// A tile of a cut-out, with what its pixels' surroundings say of their labels.
#pragma once

#include "nodes/select/sharpen/level.h"

namespace kerf::select {

// The planes hold the tile and an apron around it, and all have the same pitch.
struct OutlineTile {
  static constexpr Index side = 96;
  static constexpr Index apron = 16;
  static constexpr Index pitch = side + 2 * apron;
  // The cut takes in this much of the apron, so that neighbouring tiles agree where they meet.
  static constexpr Index overlap = 4;
  static constexpr int reach = 3;            // The band has the unmarked pixels up to this depth.
  static constexpr std::uint8_t beyond = 2;  // The label of what lies outside the level.

  using Bytes = Planes<std::uint8_t>;

  OutlineTile(const Level& level, Pixel corner, Context& context);

  // For each pixel of the band, what the other label costs more than its own, in nats:
  //
  //   log(own density / other density) + loyalty * depth.
  //
  // A density is the mean of (1 + |f_p - f_s|^2 / h)^-2 over samples s of that label nearby, and h
  // follows their noise. Samples lie clear of the outline, or on the spine of a thin part, and a
  // spine is more loyal.
  Planes<float> odds(float loyalty, Context& context) const;

  Features colors;
  Bytes labels;
  Bytes depths;  // 1 next to another label, and so on up to reach + 1.
  Bytes spines;  // Set in the band where no neighbour is deeper.
  Bytes band;
  Bytes open;  // Clear on the marks.
};

}  // namespace kerf::select
