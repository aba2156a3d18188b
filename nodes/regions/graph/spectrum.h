// The lowest solutions of  (D - W) y = lambda D y,  where W holds a graph's weights and D the sums
// of its rows. They come from Lanczos iteration on the inverse, which is applied by a sparse
// Cholesky factorisation. That takes few steps however close to 0 the eigenvalues are.
#pragma once

#include "nodes/regions/graph/affinities.h"

namespace kerf::regions {

struct Eigenpair {
  double value;
  std::vector<double> vector;  // With y' D y = 1.
};

// In rising order, without the constant vector. The graph is connected, and 0 < count < its size.
std::vector<Eigenpair> lowest_eigenpairs(const Affinities& graph, int count, Context& context);

// Throws in a build without Spectra.
void require_spectra();

}  // namespace kerf::regions
