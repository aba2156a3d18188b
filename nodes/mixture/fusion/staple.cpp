#include "nodes/mixture/fusion/staple.h"

#include <kerf/strips.h>

#include <numeric>

namespace kerf::mixture {
namespace {

// The pairs of a vote and a truth that can occur.
class Pairs {
 public:
  explicit Pairs(const Ballots& ballots)
      : labels_(std::ssize(ballots.labels)), all_(labels_ <= most_labels_tried) {
    if (all_) {
      keys_.resize(labels_ * labels_);
      std::iota(keys_.begin(), keys_.end(), 0);
      return;
    }
    std::vector<std::int32_t> voted;
    for (Index i = 0; i < ballots.size(); ++i) {
      list_truths(ballots[i], voted);
      for (const Index vote : voted) {
        for (const Index truth : voted) keys_.push_back(vote * labels_ + truth);
      }
    }
    std::sort(keys_.begin(), keys_.end());
    keys_.erase(std::unique(keys_.begin(), keys_.end()), keys_.end());
  }

  void list_truths(std::span<const std::int32_t> votes, std::vector<std::int32_t>& truths) const {
    truths.resize(all_ ? labels_ : 0);
    if (all_) return std::iota(truths.begin(), truths.end(), 0);
    for (const std::int32_t vote : votes) {
      if (std::find(truths.begin(), truths.end(), vote) == truths.end()) truths.push_back(vote);
    }
  }

  // Calls `visit(i, pair)` for each of the truths that list_truths gave.
  template <class Visit>
  void for_each(Index vote, std::span<const std::int32_t> truths, const Visit& visit) const {
    const Index first = vote * labels_;
    for (Index i = 0; i < std::ssize(truths); ++i) {
      visit(i,
            all_ ? first + i
                 : std::lower_bound(keys_.begin(), keys_.end(), first + truths[i]) - keys_.begin());
    }
  }

  Index size() const { return std::ssize(keys_); }
  Index vote(Index pair) const { return keys_[pair] / labels_; }
  Index truth(Index pair) const { return keys_[pair] % labels_; }

 private:
  Index labels_;
  bool all_;
  std::vector<Index> keys_;
};

// Sums and parameters share one layout: each rater's pairs, and then the true labels.
class Staple {
 public:
  Staple(const Ballots& ballots, FusedLabels& fused, Context& context)
      : ballots_(ballots),
        fused_(fused),
        pairs_(ballots),
        priors_at_(ballots.raters * pairs_.size()),
        logs_(priors_at_ + ballots.labels.size()),
        pixels_(std::accumulate(ballots.pixels.begin(), ballots.pixels.end(), 0.0)) {
    sum(context, [](auto votes, auto truths, std::span<double> shares) {
      for (std::size_t i = 0; i < truths.size(); ++i) {
        shares[i] = 1.0 * std::count(votes.begin(), votes.end(), truths[i]) / votes.size();
      }
      return 0.0;
    });
    maximise();
  }

  double expect(Context& context) {
    return sum(context, [&](auto votes, auto truths, std::span<double> logs) {
      for (std::size_t i = 0; i < truths.size(); ++i) logs[i] = logs_[priors_at_ + truths[i]];
      for (Index rater = 0; rater < ballots_.raters; ++rater) {
        const double* own = &logs_[rater * pairs_.size()];
        pairs_.for_each(votes[rater], truths, [&](Index i, Index pair) { logs[i] += own[pair]; });
      }
      return to_posteriors(logs);
    });
  }

  void maximise() {
    for (Index i = 0; i < std::ssize(logs_); ++i) logs_[i] = std::log(share(i) + 1e-30);
  }

  void list_confusions() const {
    for (Index i = 0; i < priors_at_; ++i) {
      if (sums_[i] < 1e-3) continue;
      const Index pair = i % pairs_.size();
      fused_.confusions.push_back({i / pairs_.size(), ballots_.labels[pairs_.truth(pair)],
                                   ballots_.labels[pairs_.vote(pair)], sums_[i], share(i)});
    }
  }

 private:
  double share(Index i) const {
    if (sums_[i] == 0) return 0;
    return sums_[i] /
           (i < priors_at_ ? sums_[priors_at_ + pairs_.truth(i % pairs_.size())] : pixels_);
  }

  // `weigh(votes, truths, posteriors)` fills the last, and returns the ballot's log-likelihood.
  template <class Weigh>
  double sum(Context& context, const Weigh& weigh) {
    const std::vector<double> zeros(logs_.size() + 1);
    const auto chunk = [&](Index begin, Index end) {
      std::vector<double> sums = zeros;
      std::vector<std::int32_t> truths;
      std::vector<double> posteriors;
      for (Index ballot = begin; ballot < end; ++ballot) {
        pairs_.list_truths(ballots_[ballot], truths);
        posteriors.resize(truths.size());
        sums.back() +=
            ballots_.pixels[ballot] * weigh(ballots_[ballot], std::span(truths), posteriors);
        add(ballot, truths, posteriors, sums);
      }
      return sums;
    };
    const Index grain = std::max<Index>(2048, std::ssize(zeros) / ballots_.raters);
    sums_ = context.reduce(ballots_.size(), grain, zeros, chunk, add_each);
    return sums_.back() / std::max(pixels_, 1.0);
  }

  void add(Index ballot, std::span<const std::int32_t> truths, std::span<double> posteriors,
           std::vector<double>& sums) const {
    const auto likeliest = std::max_element(posteriors.begin(), posteriors.end());
    fused_.consensus[ballot] = ballots_.labels[truths[likeliest - posteriors.begin()]];
    fused_.confidence[ballot] = static_cast<float>(*likeliest);
    for (std::size_t i = 0; i < truths.size(); ++i) {
      sums[priors_at_ + truths[i]] += posteriors[i] *= ballots_.pixels[ballot];
    }
    for (Index rater = 0; rater < ballots_.raters; ++rater) {
      double* own = &sums[rater * pairs_.size()];
      pairs_.for_each(ballots_[ballot][rater], truths,
                      [&](Index i, Index pair) { own[pair] += posteriors[i]; });
    }
  }

  const Ballots& ballots_;
  FusedLabels& fused_;
  Pairs pairs_;
  Index priors_at_;
  std::vector<double> logs_;
  std::vector<double> sums_;
  double pixels_;
};

}  // namespace

FusedLabels staple(const Ballots& ballots, const EmOptions& options, Context& context) {
  FusedLabels fused{std::vector<std::int32_t>(ballots.size()), std::vector<float>(ballots.size())};
  Staple model(ballots, fused, context);
  fused.history = run_em(model, options, context);
  model.list_confusions();
  return fused;
}

}  // namespace kerf::mixture
