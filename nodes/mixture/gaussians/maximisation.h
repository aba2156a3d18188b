// The M step for a Gaussian mixture. Covariances are kept above a floor by raising the eigenvalues
// that lie below it. That is the constrained maximum (Ingrassia 2004), so EM still cannot lower the
// likelihood, as it can when a constant is added.
#pragma once

#include "nodes/mixture/gaussians/expectation.h"

namespace kerf::mixture {

enum class Covariance : std::uint8_t { full, diagonal, spherical };

// `floors` are the least variance of each channel. Components that got no sample are dropped.
Mixture maximisation(const Density& density, const Expectation& expected, Covariance shape,
                     std::span<const double> floors);

}  // namespace kerf::mixture
