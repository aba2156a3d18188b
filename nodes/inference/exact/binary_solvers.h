// The solvers for energies of two labels.
#pragma once

#include "nodes/inference/solver.h"

namespace kerf::inference {

// Exact. A term that is not submodular is an error, unless `options.clip` is set.
Solution min_cut(const Energy& energy, const SolverOptions& options, Context& context);

// Roof duality, which bounds the energy and proves some labels, or all if the energy is submodular.
// The others begin as in the start, and each iteration is a round of QPBO-I on them.
Solution qpbo(const Energy& energy, const SolverOptions& options, Context& context);

}  // namespace kerf::inference
