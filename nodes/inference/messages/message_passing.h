// Solvers that pass messages back and forth along one order of the nodes. An iteration is a sweep
// each way, and ends with a labelling. Each returns the best of those and of the start, its history
// is the best energy so far, and none draws random numbers.
#pragma once

#include "nodes/inference/solver.h"

namespace kerf::inference {

// Sequential tree-reweighted message passing (Kolmogorov 2006). It raises a lower bound, the dual
// of the energy's linear relaxation, from which all that rounding may have added is taken off.
// Exact on forests.
Solution trws(const Energy& energy, const SolverOptions& options, Context& context);

// Loopy belief propagation (Pearl 1988): max-product for the labels, and sum-product for the
// marginals if they are wanted. Both are exact on forests. A start sends the first messages.
Solution belief_propagation(const Energy& energy, const SolverOptions& options, Context& context);

// Coordinate descent on  KL(prod_p q_p || exp(-E / T) / Z),  whose q_p are the marginals. A start
// is the first q.
Solution mean_field(const Energy& energy, const SolverOptions& options, Context& context);

}  // namespace kerf::inference
