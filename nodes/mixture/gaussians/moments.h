// Gives each sample to the likeliest component of its label's mixture, and sums what is needed to
// fit the components anew: steps 1 and 2 of Rother, Kolmogorov and Blake 2004.
#pragma once

#include "nodes/clustering/labelling.h"
#include "nodes/mixture/gaussians/density.h"

namespace kerf::mixture {

// Those of one component's samples, about a point of its own: sums of squares about 0 would lose
// the variance of data with a large offset.
struct Moments {
  std::vector<float> origin;
  std::vector<double> sums{};  // The lower triangle of e e^T, where e = (1, x - origin).

  static constexpr Index term(Index i, Index j) { return i * (i + 1) / 2 + j; }
  static constexpr Index terms(Index channels) { return term(channels + 1, 0); }

  double count() const { return sums[0]; }
  double shift(Index i) const { return sums[term(i + 1, 0)] / count(); }
  double mean(Index i) const { return origin[i] + shift(i); }
  double covariance(Index i, Index j) const {
    if (j > i) std::swap(i, j);
    return sums[term(i + 1, j + 1)] / count() - shift(i) * shift(j);
  }
};

// Fills in the sums of `moments[label][k]`, which has the origin of that label's component k.
void sum_moments(const Features& samples, const clustering::Labelling& labels,
                 std::span<const Density> densities, std::vector<std::vector<Moments>>& moments,
                 Context& context);

}  // namespace kerf::mixture
