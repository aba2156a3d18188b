// The input `white`, which the nodes that read an image's colours share.
#pragma once

#include <kerf/port.h>

namespace kerf::features {

inline In<double> white_port() {
  return {"white", "The stored number that means white, with black at 0.", optional, Range{0}};
}

}  // namespace kerf::features
