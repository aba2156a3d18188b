#include "nodes/mixture/fusion/rating_scales.h"

#include <numbers>

#include "nodes/mixture/em.h"
#include "nodes/mixture/least_step.h"

namespace kerf::mixture {
namespace {

// Where only random raters saw an item, they are all that there is to go by.
double say_of(const Rating& rating, const Trust& trust) { return trust[rating.rater] + 1e-12; }

template <class Term>
double trusted_mean(const Ratings& ratings, const Trust& trust, const Term& term) {
  double sum = 0;
  double weight = 0;
  for (const Rating& rating : ratings.all) {
    sum += say_of(rating, trust) * term(rating);
    weight += say_of(rating, trust);
  }
  return sum / weight;
}

}  // namespace

NumericScale::NumericScale(const Ratings& ratings)
    : ratings_(&ratings), truths_(ratings.items.size()) {
  std::vector<double> values;
  values.reserve(ratings.all.size());
  for (const Rating& rating : ratings.all) values.push_back(rating.value);
  const auto [lowest, highest] = std::minmax_element(values.begin(), values.end());
  const double range = *highest > *lowest ? *highest - *lowest : 1;
  const double step = least_step(values, range);
  span_ = range + step;
  // With less noise than this, one step of the scale would have a probability above 1.
  least_noise_ = std::max(step * step / (2 * std::numbers::pi), 1e-4 * span_ * span_);

  const Trust equal(ratings.raters.size(), 1);
  prior_.mean = trusted_mean(ratings, equal, [](const Rating& rating) { return rating.value; });
  std::fill(truths_.begin(), truths_.end(), prior_);
  fit(equal);
  prior_.variance = noise_;
}

double NumericScale::infer(const Trust& trust) {
  struct Sums {
    double weight = 0;
    double offset = 0;
  };
  std::vector<Sums> sums(truths_.size());
  for (const Rating& rating : ratings_->all) {
    sums[rating.item].weight += trust[rating.rater];
    sums[rating.item].offset += trust[rating.rater] * (rating.value - prior_.mean);
  }
  double divergence = 0;
  for (std::size_t item = 0; item < truths_.size(); ++item) {
    const double variance = 1 / (1 / prior_.variance + sums[item].weight / noise_);
    const double shift = variance * sums[item].offset / noise_;
    truths_[item] = {prior_.mean + shift, variance};
    divergence +=
        ((variance + shift * shift) / prior_.variance - 1 - std::log(variance / prior_.variance)) /
        2;
  }
  return divergence;
}

void NumericScale::fit(const Trust& trust) {
  set_noise(trusted_mean(*ratings_, trust, [&](const Rating& rating) { return error(rating); }));
}

void NumericScale::set_noise(double variance) {
  noise_ = std::max(variance, least_noise_);
  peak_ = std::log(span_ / std::sqrt(2 * std::numbers::pi * noise_));
}

std::vector<Value::Named> NumericScale::columns(const Trust& trust) const {
  std::vector<double> means(truths_.size(), std::numeric_limits<double>::quiet_NaN());
  std::vector<double> weights(truths_.size());
  for (const Rating& rating : ratings_->all) {
    double& mean = means[rating.item];
    const double weight = weights[rating.item] += say_of(rating, trust);
    mean = std::isnan(mean) ? rating.value
                            : mean + (rating.value - mean) * say_of(rating, trust) / weight;
  }
  std::vector<double> errors;
  errors.reserve(truths_.size());
  for (const Gaussian& truth : truths_) errors.push_back(std::sqrt(truth.variance));
  return {{"rating", Array::of(means).value()}, {"uncertainty", Array::of(errors).value()}};
}

CategoryScale::CategoryScale(const Ratings& ratings)
    : ratings_(&ratings),
      count_(ratings.categories.size()),
      log_prior_(count_),
      truths_(ratings.items.size() * count_) {
  for (const Rating& rating : ratings.all) ++log_prior_[static_cast<Index>(rating.value)];
  for (double& prior : log_prior_) prior = std::log(prior / std::ssize(ratings.all));
  set_accuracy(0.8);
}

double CategoryScale::infer(const Trust& trust) {
  for (auto item = truths_.begin(); item != truths_.end(); item += count_) {
    std::copy(log_prior_.begin(), log_prior_.end(), item);
  }
  for (const Rating& rating : ratings_->all) {
    truths_[cell(rating)] += trust[rating.rater] * (right_ - wrong_);
  }
  double divergence = 0;
  for (auto item = truths_.begin(); item != truths_.end(); item += count_) {
    divergence -= to_posteriors({item, item + count_});
  }
  for (const Rating& rating : ratings_->all) {
    divergence += trust[rating.rater] * (right_ - wrong_) * truths_[cell(rating)];
  }
  return divergence;
}

void CategoryScale::fit(const Trust& trust) {
  set_accuracy(
      trusted_mean(*ratings_, trust, [&](const Rating& rating) { return truths_[cell(rating)]; }));
}

// Reliable means well above chance, or the two kinds of rater could not be told apart.
void CategoryScale::set_accuracy(double accuracy) {
  const double choices = std::max(static_cast<double>(count_), 2.0);
  accuracy = std::clamp(accuracy, 0.25 + 0.75 / choices, 0.99);
  right_ = std::log(accuracy * choices);
  wrong_ = std::log((1 - accuracy) / (choices - 1) * choices);
}

std::vector<Value::Named> CategoryScale::columns(const Trust& trust) const {
  std::vector<double> votes(truths_.size());
  for (const Rating& rating : ratings_->all) votes[cell(rating)] += say_of(rating, trust);
  Names chosen{{}, ratings_->categories.are_numbers};
  std::vector<double> doubts;
  for (auto item = votes.begin(); item != votes.end(); item += count_) {
    const auto most = std::max_element(item, item + count_);
    chosen.texts.push_back(*most > 0 ? ratings_->categories.texts[most - item] : "");
    doubts.push_back(*most > 0 ? 1 - truths_[most - votes.begin()] : 1);
  }
  return {{"rating", chosen.column()}, {"uncertainty", Array::of(doubts).value()}};
}

}  // namespace kerf::mixture
