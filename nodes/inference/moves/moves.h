// Alpha-expansion and alpha-beta swap (Boykov, Veksler and Zabih 2001): local search, in which each
// step is the best of exponentially many, found by a minimum cut.
//
// An iteration is a cycle over all labels, or all pairs of them. Without a limit, they go on until
// no move gains anything. A move that is not submodular is truncated or solved in part, and never
// raises the energy.
#pragma once

#include "nodes/inference/solver.h"

namespace kerf::inference {

// Any pixels may change to one label. For a metric, the end is within a factor of
// 2 max V / min V of the optimum, where V ranges over the costs of two different labels.
Solution expansion(const Energy& energy, const SolverOptions& options, Context& context);

// The pixels that have one of two labels are divided between them anew. Without a start, it begins
// with label 0 everywhere.
Solution alpha_beta_swap(const Energy& energy, const SolverOptions& options, Context& context);

}  // namespace kerf::inference
