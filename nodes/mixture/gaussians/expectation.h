// The E step for a Gaussian mixture, with the sums that the M step needs.
#pragma once

#include "nodes/clustering/weighted.h"
#include "nodes/mixture/gaussians/moments.h"

namespace kerf::mixture {

struct ExpectationOptions {
  bool hard = false;      // A sample belongs wholly to its likeliest component.
  bool diagonal = false;  // Products of two different channels are not needed.
};

struct Expectation {
  // Those of W (x - mean) for each component. On that scale all directions are of like size, so
  // floats resolve the thin axis of a flat cloud as well as its long one.
  std::vector<Moments> whitened;
  double count;
  double log_likelihood;  // The mean, in nats. If hard, under the likeliest component alone.
};

// The samples must be finite.
Expectation expectation(const clustering::Weighted& samples, const Density& density,
                        ExpectationOptions options, Context& context);

}  // namespace kerf::mixture
