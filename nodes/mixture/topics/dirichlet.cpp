#include "nodes/mixture/topics/dirichlet.h"

#include <cmath>
#include <numbers>

namespace kerf::mixture {
namespace {

struct Gamma {
  double log;
  double digamma;
};

// Stirling's series, to 1e-8. The standard library has no digamma, and its lgamma writes a global.
Gamma gamma_at(double x) {
  double product = 1;
  double slope = 0;  // The product's derivative.
  while (x < 6) {
    slope = slope * x + product;
    product *= x++;
  }
  const double log = std::log(x);
  const double r = 1 / (x * x);
  return {(x - 0.5) * log - x + std::log(std::sqrt(2 * std::numbers::pi) / product) +
              (1.0 / 12 - r * (1.0 / 360 - r / 1260)) / x,
          log - 0.5 / x - r * (1.0 / 12 - r * (1.0 / 120 - r / 252)) - slope / product};
}

}  // namespace

double to_dirichlet_weights(std::span<double> counts, double alpha) {
  const double prior_sum = alpha * static_cast<double>(counts.size());
  double sum = prior_sum;
  for (const double count : counts) sum += count;
  const Gamma whole = gamma_at(sum);
  const double prior = gamma_at(alpha).log;
  double divergence = whole.log - gamma_at(prior_sum).log;
  for (double& count : counts) {
    const Gamma part = gamma_at(alpha + count);
    divergence += prior - part.log + count * (part.digamma - whole.digamma);
    count = std::exp(part.digamma - whole.digamma);
  }
  return divergence;
}

}  // namespace kerf::mixture
