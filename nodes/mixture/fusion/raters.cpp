#include "nodes/mixture/fusion/raters.h"

#include <numeric>

#include "nodes/mixture/fusion/rating_scales.h"

namespace kerf::mixture {
namespace {

constexpr int most_panels = 6;
constexpr double kept_in_panel = 0.65;
constexpr int settling_rounds = 3;

template <class AnyScale>
class Raters {
 public:
  // Starts from taking `trust` for granted.
  Raters(const Ratings& ratings, AnyScale scale, Trust trust)
      : ratings_(&ratings), scale_(std::move(scale)), trust_(std::move(trust)) {
    for (int round = 0; round < settling_rounds; ++round) {
      scale_.infer(trust_);
      maximise();
    }
  }

  double expect(Context& /*context*/) {
    double bound = std::log(share_ * (1 - share_)) - scale_.infer(trust_);
    const std::vector<double> sums = evidence();
    for (std::size_t rater = 0; rater < trust_.size(); ++rater) {
      std::array kinds{std::log(share_) + sums[rater], std::log(1 - share_)};
      bound += to_posteriors(kinds);
      trust_[rater] = kinds[0];
    }
    return bound / std::ssize(ratings_->all);
  }

  // One imagined rater of each kind keeps the share from 0 and 1.
  void maximise() {
    share_ = std::accumulate(trust_.begin(), trust_.end(), 1.0) / (std::ssize(trust_) + 2);
    scale_.fit(trust_);
  }

  std::vector<double> evidence() const {
    std::vector<double> sums(trust_.size());
    for (const Rating& rating : ratings_->all) sums[rating.rater] += scale_.evidence(rating);
    return sums;
  }
  const Trust& trust() const { return trust_; }
  const AnyScale& scale() const { return scale_; }

 private:
  const Ratings* ratings_;
  AnyScale scale_;
  Trust trust_;
  double share_ = 0.5;
};

std::vector<Index> counts_by(Index Rating::*key, const Ratings& ratings, const Names& names) {
  std::vector<Index> counts(names.size());
  for (const Rating& rating : ratings.all) ++counts[rating.*key];
  return counts;
}

// Ever smaller panels of those who agree best. Where most raters answer at random, a start from all
// of them would end in trusting nobody.
template <class AnyScale>
std::vector<Trust> shrinking_panels(const Ratings& ratings, const AnyScale& scale) {
  const std::vector<Index> counts = counts_by(&Rating::rater, ratings, ratings.raters);
  std::vector<Trust> panels{Trust(counts.size(), 1)};
  for (auto size = std::ssize(counts); size > 2 && std::ssize(panels) < most_panels;) {
    size = std::max<Index>(2, static_cast<Index>(kept_in_panel * size));
    const std::vector<double> sums = Raters(ratings, scale, panels.back()).evidence();
    std::vector<std::pair<double, Index>> ranking;
    for (Index rater = 0; rater < std::ssize(counts); ++rater) {
      ranking.emplace_back(counts[rater] > 0 ? -sums[rater] / counts[rater] : HUGE_VAL, rater);
    }
    std::sort(ranking.begin(), ranking.end());
    Trust& panel = panels.emplace_back(counts.size());
    for (Index place = 0; place < size; ++place) panel[ranking[place].second] = 1;
  }
  return panels;
}

template <class AnyScale>
FusedRatings fuse_on(const Ratings& ratings, const EmOptions& options, Context& context) {
  const AnyScale scale(ratings);
  const std::vector<Trust> panels = shrinking_panels(ratings, scale);
  const auto start = [&](int i) { return Raters(ratings, scale, panels[i]); };
  const auto [raters, history] =
      best_of_starts(static_cast<int>(panels.size()), start, options, context);

  std::vector<Value::Named> items = raters.scale().columns(raters.trust());
  items.insert(items.begin(), {"item", ratings.items.column()});
  items.push_back({"ratings", Array::of(counts_by(&Rating::item, ratings, ratings.items)).value()});
  return {
      Table(std::move(items)),
      Table({{"rater", ratings.raters.column()},
             {"reliability", Array::of(raters.trust()).value()},
             {"ratings", Array::of(counts_by(&Rating::rater, ratings, ratings.raters)).value()}}),
      history};
}

}  // namespace

FusedRatings fuse_ratings(const Ratings& ratings, const EmOptions& options, Context& context) {
  return ratings.categories.size() > 0 ? fuse_on<CategoryScale>(ratings, options, context)
                                       : fuse_on<NumericScale>(ratings, options, context);
}

}  // namespace kerf::mixture
