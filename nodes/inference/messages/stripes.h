// A grid as a network, in floats. It is cut into vertical stripes, one for each lane, and each
// stripe works a little higher up than its left neighbour. The nodes then take their turns as if in
// reading order, a pack's edges lie in whole rows of memory, and a sweep reads that memory from one
// end to the other. Only the edges across a seam between stripes change lanes. Groups of 16 stripes
// follow each other down the grid on different threads.
#pragma once

#include <memory>

#include "nodes/inference/messages/network.h"

namespace kerf::inference {

// Null unless floats suit the energy, and its grid is large enough to fill the lanes and is plainly
// not a forest.
std::unique_ptr<Network> as_stripes(const energy::Energy& energy, Sharing sharing,
                                    Context& context);

}  // namespace kerf::inference
