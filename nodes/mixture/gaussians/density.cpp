#include "nodes/mixture/gaussians/density.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "nodes/features/points.h"
#include "nodes/features/recipe.h"

namespace kerf::mixture {
namespace {

void require_same_kind(const Features& samples, const Mixture& model) {
  if (model.channels != samples.channels()) {
    throw Error("it has ", model.channels, " channels, but the samples have ", samples.channels(),
                ". Use it on images like those from which it was learned.");
  }
  const auto learned = features::Recipe::read(model.recipe);
  const auto given = features::Recipe::read(samples.recipe);
  if (learned && given && learned->space != given->space) {
    throw Error("it was learned in the colour space ", learned->space, ", but the samples are in ",
                given->space, ". Make them with space: ", learned->space, ".");
  }
}

}  // namespace

Density::Density(const Mixture& mixture)
    : channels_(mixture.channels), stride_(1 + channels_ * (channels_ + 3) / 2) {
  using std::numbers::log2e;
  const Index n = channels_;
  for (Index k = 0; k < mixture.components(); ++k) {
    const double weight = mixture.weights[k];
    if (!(weight >= 0) || std::isinf(weight)) {
      throw Error("weight ", k, " is ", weight, ", but must be finite and at least 0.");
    }
    if (weight == 0) continue;
    const Eigen::Map<const Eigen::VectorXd> mean(&mixture.means[k * n], n);
    const Eigen::Map<const Eigen::MatrixXd> covariance(&mixture.covariances[k * n * n], n, n);
    if (!mean.cast<float>().allFinite()) throw Error("mean ", k, " must be finite.");
    const Eigen::LLT<Eigen::MatrixXd> cholesky(covariance);
    const Eigen::MatrixXf whitening =
        (cholesky.matrixL().solve(Eigen::MatrixXd::Identity(n, n)) * std::sqrt(log2e / 2))
            .cast<float>();
    if (!covariance.allFinite() || !covariance.isApprox(covariance.transpose(), 1e-5) ||
        cholesky.info() != Eigen::Success || !whitening.allFinite()) {
      throw Error("covariance ", k, " must be symmetric and positive definite.");
    }

    double constant = -std::log2(weight);
    for (Index i = 0; i < n; ++i) {
      constant += std::log2(std::sqrt(2 * std::numbers::pi) * cholesky.matrixLLT()(i, i));
    }
    parameters_.push_back(static_cast<float>(constant));
    parameters_.insert(parameters_.end(), mean.begin(), mean.end());
    for (Index i = 0; i < n; ++i) {
      for (Index j = 0; j <= i; ++j) parameters_.push_back(whitening(i, j));
    }
    diagonal_ = diagonal_ && covariance.isDiagonal(0);
    numbers_.push_back(static_cast<int>(k));
  }
}

Mixture spheres(const std::vector<float>& centers, int channels) {
  // Distances far below the deviation would be lost in the rounding of the cost.
  double variance = 1;
  for (std::size_t i = 0; i < centers.size(); i += channels) {
    for (std::size_t j = 0; j < i; j += channels) {
      const double distance = features::squared_distance(&centers[i], &centers[j], channels);
      variance = std::min(variance, std::max(distance, 1e-30));
    }
  }
  Mixture mixture{channels, {}, {centers.begin(), centers.end()}};
  mixture.weights.assign(centers.size() / channels, 1);
  for (Index row = 0; row < std::ssize(centers); ++row) {
    for (int j = 0; j < channels; ++j) {
      mixture.covariances.push_back(row % channels == j ? variance : 0);
    }
  }
  return mixture;
}

Density density_for(const Features& samples, const Mixture& model) {
  try {
    require_same_kind(samples, model);
    return Density(model);
  } catch (const Error& error) {
    throw Error("the model: ", error.what());
  }
}

std::vector<Density> densities_for(const Features& samples, std::span<const Mixture> models) {
  std::vector<Density> densities;
  for (const Mixture& model : models) {
    try {
      require_same_kind(samples, model);
      densities.emplace_back(model);
    } catch (const Error& error) {
      throw Error("the model of label ", densities.size(), ": ", error.what());
    }
  }
  return densities;
}

}  // namespace kerf::mixture
