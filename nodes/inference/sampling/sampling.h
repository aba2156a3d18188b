// The solvers that change one pixel at a time. Each gives the best labelling that it has met, and
// its history is the energy of that one.
#pragma once

#include "nodes/inference/solver.h"

namespace kerf::inference {

// Iterated conditional modes (Besag 1986): ends where no change of one pixel lowers the energy.
Solution icm(const Energy& energy, const SolverOptions& options, Context& context);

// Gibbs sampling (Geman and Geman 1984) from  P(l) ~ exp(-E(l) / temperature).  The marginals are
// the mean of each pixel's conditional probabilities, without the first fifth of the sweeps. Each
// pixel's most probable label is a last candidate for the best labelling.
Solution gibbs(const Energy& energy, const SolverOptions& options, Context& context);

// Simulated annealing: Gibbs sampling, cooled geometrically over the range of what a typical edge
// charges, and then ICM in the last tenth of the sweeps.
Solution annealing(const Energy& energy, const SolverOptions& options, Context& context);

}  // namespace kerf::inference
