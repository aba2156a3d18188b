#include "nodes/mixture/gaussians/maximisation.h"

#include <Eigen/Eigenvalues>

namespace kerf::mixture {
namespace {

// Of a sum of squares in floats. Adding it keeps a variance from being rounded down to nothing.
constexpr double rounding = 1e-6;

// Solves W x = b in place, for the elements b[0], b[stride], ...
void unwhiten(const float* whitening, Index n, double* b, Index stride) {
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < i; ++j) b[i * stride] -= *whitening++ * b[j * stride];
    b[i * stride] /= *whitening++;
  }
}

std::vector<double> mean_of(const Moments& whitened, Component component, Index n) {
  std::vector<double> mean(n);
  for (Index i = 0; i < n; ++i) mean[i] = whitened.shift(i);
  unwhiten(component.whitening, n, mean.data(), 1);
  for (Index i = 0; i < n; ++i) mean[i] += component.mean[i];
  return mean;
}

Eigen::MatrixXd covariance_of(const Moments& whitened, Component component, Index n) {
  Eigen::MatrixXd covariance(n, n);
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < n; ++j) covariance(i, j) = whitened.covariance(i, j);
    covariance(i, i) += rounding * (covariance(i, i) + whitened.shift(i) * whitened.shift(i));
  }
  for (Index i = 0; i < n; ++i) unwhiten(component.whitening, n, &covariance(0, i), 1);
  for (Index i = 0; i < n; ++i) unwhiten(component.whitening, n, &covariance(i, 0), n);
  return covariance;
}

// Works in units of the floors, in which the least eigenvalue is to be 1.
void raise_eigenvalues(Eigen::MatrixXd& covariance, std::span<const double> floors) {
  const Index n = covariance.rows();
  Eigen::MatrixXd scaled(n, n);
  for (Index i = 0; i < n; ++i) {
    for (Index j = 0; j < n; ++j)
      scaled(i, j) = covariance(i, j) / std::sqrt(floors[i] * floors[j]);
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(scaled);
  for (Index axis = 0; axis < n && solver.eigenvalues()[axis] < 1; ++axis) {
    const double lack = 1 - solver.eigenvalues()[axis];
    const double* direction = &solver.eigenvectors()(0, axis);
    for (Index i = 0; i < n; ++i) {
      for (Index j = 0; j < n; ++j) {
        covariance(i, j) += lack * direction[i] * direction[j] * std::sqrt(floors[i] * floors[j]);
      }
    }
  }
}

void constrain(Eigen::MatrixXd& covariance, Covariance shape, std::span<const double> floors) {
  if (shape == Covariance::full) return raise_eigenvalues(covariance, floors);
  const Index n = covariance.rows();
  const double round = covariance.trace() / static_cast<double>(n);
  for (Index i = 0; i < n; ++i) {
    const double variance = shape == Covariance::spherical ? round : covariance(i, i);
    for (Index j = 0; j < n; ++j) covariance(i, j) = i == j ? std::max(variance, floors[i]) : 0;
  }
}

}  // namespace

Mixture maximisation(const Density& density, const Expectation& expected, Covariance shape,
                     std::span<const double> floors) {
  const Index n = std::ssize(floors);
  Mixture mixture{static_cast<int>(n)};
  for (int k = 0; k < density.components(); ++k) {
    const Moments& whitened = expected.whitened[k];
    if (whitened.count() == 0) continue;
    mixture.weights.push_back(whitened.count() / expected.count);
    const std::vector<double> mean = mean_of(whitened, density[k], n);
    mixture.means.insert(mixture.means.end(), mean.begin(), mean.end());
    Eigen::MatrixXd covariance = covariance_of(whitened, density[k], n);
    constrain(covariance, shape, floors);
    for (Index i = 0; i < n; ++i) {
      for (Index j = 0; j < n; ++j) {
        mixture.covariances.push_back(covariance(std::max(i, j), std::min(i, j)));
      }
    }
  }
  return mixture;
}

}  // namespace kerf::mixture
