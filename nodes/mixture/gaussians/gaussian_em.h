// A Gaussian mixture as a model for run_em.
#pragma once

#include "nodes/mixture/gaussians/maximisation.h"

namespace kerf::mixture {

// How far the samples spread in each channel, which is what regularisers are relative to.
class Spread {
 public:
  Spread(const clustering::Weighted& samples, Context& context);

  double count() const { return count_; }
  // Where values come in steps, keeps the floors at the size of a step. A spike on each value then
  // no longer beats the smooth density from which they were rounded.
  void allow_for_steps(const Features& some);
  // This fraction of each variance, but no less than floats resolve. A constant channel gets 1.
  std::vector<double> floors(double fraction, Covariance shape) const;

 private:
  Mixture whole_;
  double count_;
  std::vector<double> steps_;  // For each channel, the least difference that means anything.
};

class GaussianEm {
 public:
  // Starts from the samples that are nearest to each of the `centers`.
  GaussianEm(const clustering::Weighted& samples, const std::vector<float>& centers,
             const Spread& spread, double floor, Covariance shape, bool hard, Context& context);
  GaussianEm(const clustering::Weighted& samples, Mixture start, const Spread& spread, double floor,
             Covariance shape, bool hard);

  double expect(Context& context) {
    expected_ = expectation(*samples_, density_, {hard_, shape_ != Covariance::full}, context);
    return expected_.log_likelihood;
  }
  void maximise() {
    mixture_ = maximisation(density_, expected_, shape_, floors_);
    density_ = Density(mixture_);
  }

  const Mixture& mixture() const { return mixture_; }

 private:
  const clustering::Weighted* samples_;
  std::vector<double> floors_;
  Covariance shape_;
  bool hard_;
  Mixture mixture_;
  Density density_;
  Expectation expected_{};
};

}  // namespace kerf::mixture
