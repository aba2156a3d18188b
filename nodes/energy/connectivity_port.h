// The input `connectivity`, which the nodes that make a grid's edges share.
#pragma once

#include <kerf/port.h>

namespace kerf::energy {

inline In<int> connectivity_port(int fallback) {
  return {"connectivity",
          "4 or 6 for neighbours along the axes, 8 or 26 for the diagonal ones too.", fallback,
          OneOf{"4|8|6|26"}};
}

inline bool has_diagonals(int connectivity) { return connectivity == 8 || connectivity == 26; }

}  // namespace kerf::energy
