// How reliable and random raters answer, on each kind of scale. Each item's true rating is hidden,
// and is inferred as a distribution, so that an item with few ratings does not flatter its raters.
//
// `trust` is the probability that each rater is reliable. Both scales have these members:
//   infer     updates the items, and returns their divergence from the prior;
//   evidence  is the expected log of how much likelier a rating is from a reliable rater;
//   fit       updates how closely reliable raters keep to the truth;
//   columns   tell of each item's consensus.
#pragma once

#include "nodes/mixture/fusion/ratings.h"

namespace kerf::mixture {

using Trust = std::vector<double>;

// A reliable rating is the truth plus Gaussian noise. A random one is uniform over all that occur.
class NumericScale {
 public:
  explicit NumericScale(const Ratings& ratings);

  double infer(const Trust& trust);
  double evidence(const Rating& rating) const { return peak_ - error(rating) / (2 * noise_); }
  void fit(const Trust& trust);
  std::vector<Value::Named> columns(const Trust& trust) const;

 private:
  struct Gaussian {
    double mean = 0;
    double variance = 0;
  };

  // The expected square of its distance from the truth.
  double error(const Rating& rating) const {
    const Gaussian& truth = truths_[rating.item];
    return (rating.value - truth.mean) * (rating.value - truth.mean) + truth.variance;
  }
  void set_noise(double variance);

  const Ratings* ratings_;
  double span_;
  double least_noise_;
  double noise_ = 0;
  double peak_ = 0;
  Gaussian prior_;
  std::vector<Gaussian> truths_;
};

// A reliable rating is right with one probability, and otherwise any other category. A random one
// is any category.
class CategoryScale {
 public:
  explicit CategoryScale(const Ratings& ratings);

  double infer(const Trust& trust);
  double evidence(const Rating& rating) const {
    return wrong_ + (right_ - wrong_) * truths_[cell(rating)];
  }
  void fit(const Trust& trust);
  std::vector<Value::Named> columns(const Trust& trust) const;

 private:
  Index cell(const Rating& rating) const {
    return rating.item * count_ + static_cast<Index>(rating.value);
  }
  void set_accuracy(double accuracy);

  const Ratings* ratings_;
  Index count_;
  double right_ = 0;  // The evidence of a right and of a wrong answer.
  double wrong_ = 0;
  std::vector<double> log_prior_;
  std::vector<double> truths_;  // (items, categories)
};

}  // namespace kerf::mixture
