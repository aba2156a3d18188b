// Moves on a grid, through its own minimum cut, with the terms rounded as docs/min-cut.md says. A
// term that is not submodular is raised for the choices that are not the present one, so the move
// minimises an upper bound that is tight at the start (Rother, Kumar, Kolmogorov and Blake 2005).
#pragma once

#include "nodes/energy/model.h"
#include "nodes/inference/moves/mover.h"

namespace kerf::inference {

// `energy` fits planes. No pixel of `start` has a forbidden label. If moves are going to repeat,
// each label's expansion starts from its last flow (Alahari, Kohli and Torr 2008).
std::unique_ptr<Mover> grid_mover(const energy::Energy& energy, const Labels& start, bool repeats,
                                  Context& context);

}  // namespace kerf::inference
