#include "nodes/clustering/kmeans/choose_k.h"

#include <cmath>
#include <numeric>

#include "nodes/clustering/labelling.h"
#include "nodes/clustering/sums.h"

namespace kerf::clustering {
namespace {

constexpr Index most_to_try = 32768;

// The directions in which the samples vary: not constant channels, and not the copies in a grey
// picture that is stored as RGB. Counting those would reward every split. It is the rank of the
// differences from one sample, by Gram-Schmidt.
int dimensions(const Features& samples) {
  const Index width = samples.grid().width();
  const auto dot = [](const std::vector<double>& a, const std::vector<double>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
  };
  std::vector<std::vector<double>> basis;
  for (int c = 0; c < samples.channels(); ++c) {
    std::vector<double> rest(samples.grid().size());
    for (Index i = 0; i < std::ssize(rest); ++i) {
      rest[i] = double{samples.at(i % width, i / width, c)} - samples.at(0, 0, c);
    }
    const double whole = dot(rest, rest);
    for (const std::vector<double>& axis : basis) {
      const double along = dot(rest, axis) / dot(axis, axis);
      for (std::size_t i = 0; i < rest.size(); ++i) rest[i] -= along * axis[i];
    }
    if (dot(rest, rest) > 1e-6 * whole) basis.push_back(std::move(rest));
  }
  return static_cast<int>(basis.size());
}

// Up to a constant; lower is better.
double information(const Features& samples, int rank, const Clustering& found, Context& context) {
  const auto n = static_cast<double>(samples.grid().size());
  const Index k = std::ssize(found.centers) / samples.channels();
  const LabelSums sums = sum_by_label(Weighted(samples), found.labels, k, context);
  double total = n * rank * std::log(found.objective / (n - k)) + k * (rank + 1) * std::log(n);
  for (Index label = 0; label < k; ++label) {
    const double size = sums.weight(label);
    if (size > 0) total -= 2 * size * std::log(size / n);
  }
  return total;
}

}  // namespace

int choose_k(const Features& samples, KMeansOptions options, Context& context) {
  const Features some = masked_samples(samples, nullptr, context, most_to_try);
  const Index most = std::min<Index>(options.k, some.grid().size() / 2);
  const int rank = dimensions(some);
  int best = 1;
  double least = HUGE_VAL;
  for (options.k = 1; options.k <= most; ++options.k) {
    const Clustering found = kmeans(some, options, context);
    if (found.objective == 0) return options.k;
    const double score = information(some, rank, found, context);
    if (score >= least) continue;
    least = score;
    best = options.k;
  }
  return best;
}

}  // namespace kerf::clustering
