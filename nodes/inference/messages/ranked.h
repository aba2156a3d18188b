// Any graph as a network, in doubles. Nodes of one rank form packs, whose rows are gathered from
// the edges for each turn.
#pragma once

#include <memory>

#include "nodes/inference/messages/network.h"

namespace kerf::inference {

// An infinite cost on an edge becomes one that outweighs all finite ones, by enough to make its
// probability vanish at `temperature`, which is 0 for min-sum.
std::unique_ptr<Network> as_ranked(const energy::Energy& energy, Sharing sharing,
                                   double temperature, Context& context);

}  // namespace kerf::inference
