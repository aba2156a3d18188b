// Moves on any graph, in doubles, through the general minimum cut. One that is not submodular is
// solved by QPBO, and the pixels which that leaves undecided keep their labels (Lempitsky, Rother,
// Roth and Blake 2010). Mending a hard constraint outweighs any finite cost.
#pragma once

#include "nodes/energy/model.h"
#include "nodes/inference/moves/mover.h"

namespace kerf::inference {

// `energy` must outlive it. No pixel of `start` has a forbidden label.
std::unique_ptr<Mover> graph_mover(const energy::Energy& energy, const Labels& start,
                                   Context& context);

}  // namespace kerf::inference
