// What variational inference needs to know of a Dirichlet distribution.
#pragma once

#include <span>

namespace kerf::mixture {

// Replaces the counts c by exp E[ln theta] under Dir(alpha + c). Returns that distribution's
// Kullback-Leibler divergence from the prior Dir(alpha).
double to_dirichlet_weights(std::span<double> counts, double alpha);

}  // namespace kerf::mixture
