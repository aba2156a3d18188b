// A Gaussian mixture by EM. Finds a local maximum of
//   sum_p log sum_k weight_k * N(x_p; mean_k, covariance_k),
// or in hard EM (Celeux and Govaert 1992) of the same with max_k for the inner sum. It starts from
// the best of a few short runs on some of the samples, each begun by k-means.
#pragma once

#include <kerf/labels.h>

#include "nodes/mixture/em.h"
#include "nodes/mixture/gaussians/maximisation.h"
#include "nodes/mixture/gaussians/saved_mixture.h"

namespace kerf::mixture {

inline constexpr int most_components = 256;

struct GmmOptions {
  int components = 5;
  bool by_bic = false;  // Then `components` is the most that are tried.
  Covariance covariance = Covariance::full;
  bool hard = false;
  double regularizer = 1e-10;  // The least variance, as a fraction of that of all the samples.
  int restarts = 8;
  EmOptions em{};
  std::uint64_t seed = 0;
};

struct Gmm {
  Mixture mixture;  // From dark to light.
  History history;
  // -2 ln L + parameters * ln N (Schwarz 1978), for each number of components that was tried.
  std::vector<double> bic;
};

// There are fewer components if there are fewer distinct samples. `mask` may be null.
Gmm fit_gmm(const Features& samples, const Mask* mask, const GmmOptions& options, Context& context);

// A Gaussian of equal weight for each number in `seeds`, fitted to the samples that it marks.
SavedMixture fit_to_seeds(const Features& samples, const Seeds& seeds, const Mask* mask,
                          const GmmOptions& options, Context& context);

}  // namespace kerf::mixture
