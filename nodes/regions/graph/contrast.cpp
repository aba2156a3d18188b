#include "nodes/regions/graph/contrast.h"

namespace kerf::regions {
namespace {

Rows<double> copy_of(const Rows<double>& rows, Context& context) {
  Rows<double> copy(rows.size(), rows.columns(), context);
  std::copy_n(rows[0].data(), rows.size() * rows.columns(), copy[0].data());
  return copy;
}

double squared_gap(std::span<const double> a, std::span<const double> b) {
  std::array<double, 4> sums{};  // Apart, so that they fill a vector.
  std::size_t i = 0;
  for (; i + 4 <= a.size(); i += 4) {
    for (std::size_t k = 0; k < 4; ++k) sums[k] += (a[i + k] - b[i + k]) * (a[i + k] - b[i + k]);
  }
  for (; i < a.size(); ++i) sums[0] += (a[i] - b[i]) * (a[i] - b[i]);
  return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

void blend_row(Rows<double>& rows, Index from, Index into, double share) {
  for (Index c = 0; c < rows.columns(); ++c) {
    rows[into][c] += share * (rows[from][c] - rows[into][c]);
  }
}

}  // namespace

Contrasts::Contrasts(const RegionGraph& graph, ContrastWeights weights, Context& context)
    : weights_(std::move(weights)),
      means_(copy_of(graph.means, context)),
      roots_(copy_of(graph.histograms, context)),
      cues_(copy_of(graph.cues, context)) {
  if (means_.columns() + roots_.columns() + cues_.columns() == 0) {
    throw Error(
        "the graph has nothing to compare its regions by. Give regions.graph 'features', "
        "'words' or 'cues'.");
  }
  if (weights_.cues.empty()) weights_.cues.assign(cues_.columns(), 1);
  if (std::ssize(weights_.cues) != cues_.columns()) {
    throw Error("there are ", weights_.cues.size(), " cue weights, but the graph has ",
                cues_.columns(), " cues. Give one for each.");
  }
  for (Index region = 0; region < roots_.size(); ++region) {
    for (double& share : roots_[region]) share = std::sqrt(share);
  }
}

double Contrasts::of(Index boundary, Index region_a, Index region_b) const {
  constexpr double hellinger_gain = 30;
  const auto term = [](double weight, double evidence) {
    return evidence == 0 ? 0 : weight * std::log(1 + evidence);
  };
  double sum =
      term(weights_.means, std::sqrt(squared_gap(means_[region_a], means_[region_b]))) +
      term(weights_.words, hellinger_gain / 2 * squared_gap(roots_[region_a], roots_[region_b]));
  for (Index c = 0; c < cues_.columns(); ++c) sum += term(weights_.cues[c], cues_[boundary][c]);
  if (std::isnan(sum)) throw Error("the graph holds a NaN at or beside boundary ", boundary, ".");
  return std::clamp(std::exp(sum) - 1, 0.0, 1e30);
}

void Contrasts::pool_regions(Index from, Index into, double share) {
  blend_row(means_, from, into, share);
  for (Index c = 0; c < roots_.columns(); ++c) {
    const double mine = roots_[into][c] * roots_[into][c];
    roots_[into][c] = std::sqrt(mine + share * (roots_[from][c] * roots_[from][c] - mine));
  }
}

void Contrasts::pool_boundaries(Index from, Index into, double share) {
  blend_row(cues_, from, into, share);
}

}  // namespace kerf::regions
