#include "nodes/clustering/mean_shift/bandwidth.h"

#include <kerf/random.h>

#include <cmath>

#include "nodes/clustering/labelling.h"
#include "nodes/features/finite.h"

namespace kerf::clustering {
namespace {

constexpr Index compared_samples = 512;
constexpr Index compared_neighbours = 8192;

// Between two samples, counted through the rows.
double distance_between(const Features& samples, Index a, Index b) {
  const Index width = samples.grid().width();
  double sum = 0;
  for (int c = 0; c < samples.channels(); ++c) {
    const double gap =
        double{samples.at(a % width, a / width, c)} - samples.at(b % width, b / width, c);
    sum += gap * gap;
  }
  return std::sqrt(sum);
}

double quantile(std::vector<double>& values, double share) {
  if (values.empty()) return 0;
  const auto at = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

}  // namespace

double estimate_bandwidth(const Features& samples, Kernel kernel, Context& context) {
  const Features some = masked_samples(samples, nullptr, context, compared_samples);
  const Index size = some.grid().size();
  double mean = 0;
  double closest = HUGE_VAL;
  std::vector<double> distances(size);
  for (Index a = 0; a < size; ++a) {
    for (Index b = 0; b < size; ++b) {
      distances[b] = distance_between(some, a, b);
      if (distances[b] > 0) closest = std::min(closest, distances[b]);
    }
    mean += quantile(distances, 0.2) / static_cast<double>(size);
  }
  // Where a few values repeat, each is a mode.
  const double radius = mean > 0 ? mean : std::isfinite(closest) ? closest / 2 : 1;
  return kernel == Kernel::gaussian ? radius / 2 : radius;
}

double estimate_range(const Features& samples, const Mask* mask, Context& context) {
  const Features some = masked_samples(samples, mask, context, compared_neighbours);
  const Index size = some.grid().size();
  double spread = 0;
  Random random(0);
  for (Index i = 0; i < size; ++i)
    spread += std::pow(distance_between(some, i, random.below(size)), 2) / size;
  const Grid& grid = samples.grid();
  std::vector<double> steps;
  for (Index i = 0; i < compared_neighbours && size > 1; ++i) {
    const Index a = random.below(grid.size() - 1);
    const Index row = a / grid.width();
    const Index x = a % grid.width();
    if (x + 1 == grid.width() || (mask != nullptr && !(mask->at(x, row) && mask->at(x + 1, row))))
      continue;
    features::require_finite(samples, row, x);
    features::require_finite(samples, row, x + 1);
    steps.push_back(distance_between(samples, a, a + 1));
  }
  const double range = std::max(2.25 * quantile(steps, 0.5), 0.3 * std::sqrt(spread));
  return range > 0 ? range : 1;
}

}  // namespace kerf::clustering
