// The exact minimum on a graph without cycles, by dynamic programming from the leaves to the roots.
#pragma once

#include "nodes/inference/solver.h"

namespace kerf::inference {

// Nothing if there is a cycle.
std::optional<Labels> solve_forest(const Energy& energy, Context& context);

}  // namespace kerf::inference
