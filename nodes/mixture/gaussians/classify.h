// Applies a Gaussian mixture, by the posterior
//   p(k | x) = weight_k * N(x; mean_k, covariance_k) / p(x).
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>
#include <kerf/mixture.h>

namespace kerf::mixture {

struct ClassifyOptions {
  const Mask* mask = nullptr;
  const Labels* marks = nullptr;  // Where it is not negative, that component is certain.
  bool with_probability = true;
  bool with_likelihood = true;
};

struct Classified {
  Labels labels;                             // The likeliest; one past the last outside the mask.
  std::optional<Planes<float>> probability;  // A channel for each component; 0 outside the mask.
  double log_likelihood;                     // The mean under the mask, in nats.
};

Classified classify(const Features& samples, const Mixture& mixture, const ClassifyOptions& options,
                    Context& context);

// The same without mask and marks, of the samples as they are interpolated to a finer grid.
Classified classify_enlarged(const Features& samples, const Grid& grid, const Mixture& mixture,
                             const ClassifyOptions& options, Context& context);

}  // namespace kerf::mixture
