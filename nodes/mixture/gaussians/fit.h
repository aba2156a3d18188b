// A Gaussian mixture for each label, by one step of hard EM (Rother, Kolmogorov and Blake 2004).
// The step lowers  sum_p min_k -log(weight_k * N(x_p; mean_k, covariance_k))  over each label's
// samples.
#pragma once

#include <kerf/mixture.h>

#include "nodes/clustering/labelling.h"

namespace kerf::mixture {

struct FitOptions {
  int components = 5;
  std::uint64_t seed = 0;
};

// A label that has no model in `start`, or an empty one, starts from k-means on some of its
// samples. A label without samples keeps its start. Negative labels are ignored, and components
// that get no sample are dropped.
std::vector<Mixture> fit_gaussians(const Features& samples, const clustering::Labelling& labels,
                                   std::vector<Mixture> start, const FitOptions& options,
                                   Context& context);

}  // namespace kerf::mixture
