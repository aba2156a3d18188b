#include "nodes/clustering/threshold/otsu.h"

#include <algorithm>

namespace kerf::clustering {
namespace {

// The extra digits keep one far outlier from drowning the differences among all other values.
using Score = long double;

// The sum of squares is a constant less the classes' scores,  (sum of values)^2 / count.
class ClassScores {
 public:
  explicit ClassScores(std::span<const Bin> bins) : counts_(bins.size() + 1), sums_(counts_) {
    const double origin = bins[bins.size() / 2].mean;
    for (std::size_t i = 0; i < bins.size(); ++i) {
      counts_[i + 1] = counts_[i] + bins[i].count;
      sums_[i + 1] = sums_[i] + Score{bins[i].mean - origin} * bins[i].count;
    }
  }

  Score of(Index begin, Index end) const {
    const Score sum = sums_[end] - sums_[begin];
    return sum * sum / (counts_[end] - counts_[begin]);
  }

 private:
  std::vector<Score> counts_;
  std::vector<Score> sums_;
};

// For each `end`, the best way to put one more class on top of those that cover a shorter range.
struct Layer {
  // Fills [first, last], whose best starts are known to lie in [lowest, highest].
  void fill(Index first, Index last, Index lowest, Index highest) {
    if (first > last) return;
    const Index end = (first + last) / 2;
    best[end] = -1;
    for (Index begin = lowest; begin <= std::min(highest, end - 1); ++begin) {
      const Score score = below[begin] + scores.of(begin, end);
      if (score <= best[end]) continue;
      best[end] = score;
      starts[end] = begin;
    }
    fill(first, end - 1, lowest, starts[end]);
    fill(end + 1, last, starts[end], highest);
  }

  const ClassScores& scores;
  std::span<const Score> below;
  std::span<Score> best;
  std::span<Index> starts;
};

}  // namespace

std::vector<Index> otsu_cuts(std::span<const Bin> bins, int classes, Context& context) {
  const Index size = std::ssize(bins);
  const Index count = std::min<Index>(classes, size) - 1;
  if (count < 1) return {};
  const ClassScores scores(bins);
  std::vector<Score> below(size + 1);
  std::vector<Score> best(size + 1);
  for (Index end = 1; end <= size; ++end) below[end] = scores.of(0, end);
  std::vector<std::vector<Index>> starts;
  for (Index cut = 1; cut <= count; ++cut) {
    context.stop_if_cancelled();
    Layer layer{scores, below, best, starts.emplace_back(size + 1)};
    layer.fill(cut == count ? size : cut + 1, size, cut, size - 1);
    std::swap(below, best);
  }
  std::vector<Index> cuts(count);
  for (Index cut = count - 1, end = size; cut >= 0; --cut) {
    end = starts[cut][end];
    cuts[cut] = end - 1;
  }
  return cuts;
}

}  // namespace kerf::clustering
