// A Gaussian mixture in the form that kernels evaluate. Component k costs, in bits,
//   -log2(weight_k * N(x; mean_k, covariance_k)) = constant_k + |W_k (x - mean_k)|^2,
// where W_k is the scaled inverse of the covariance's Cholesky factor.
#pragma once

#include <kerf/image.h>
#include <kerf/mixture.h>

namespace kerf::mixture {

struct Component {
  float constant;
  const float* mean;
  const float* whitening;  // The lower triangle of W, row by row.
  bool diagonal;           // Whether the rest of W is 0.
};

class Density {
 public:
  // Leaves out components of weight 0. Throws if the mixture is not a valid one.
  explicit Density(const Mixture& mixture);

  int components() const { return static_cast<int>(numbers_.size()); }
  int number_in_mixture(int k) const { return numbers_[k]; }
  Component operator[](int k) const {
    const float* first = &parameters_[k * stride_];
    return {*first, first + 1, first + 1 + channels_, diagonal_};
  }

 private:
  Index channels_;
  Index stride_;
  bool diagonal_ = true;
  std::vector<int> numbers_;
  std::vector<float> parameters_;
};

// Equal, round Gaussians, under which the likeliest component is the nearest centre.
Mixture spheres(const std::vector<float>& centers, int channels);

// Throws unless the model is valid and was learned from features of the same kind as `samples`.
Density density_for(const Features& samples, const Mixture& model);
std::vector<Density> densities_for(const Features& samples, std::span<const Mixture> models);

}  // namespace kerf::mixture
