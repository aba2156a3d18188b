#include "nodes/saliency/spreading.h"

#include <Eigen/SparseCholesky>
#include <cmath>

namespace kerf::saliency {
namespace {

using Entries = std::vector<Eigen::Triplet<double>>;

struct Factored {
  Entries entries;
  Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> factors;
};

bool same_entry(const Eigen::Triplet<double>& a, const Eigen::Triplet<double>& b) {
  return a.row() == b.row() && a.col() == b.col() && a.value() == b.value();
}

double mean_of(const Rows<double>& column) {
  double sum = 0;
  for (Index i = 0; i < column.size(); ++i) sum += column[i][0];
  return sum / std::max<Index>(column.size(), 1);
}

// The lower triangle, times the mean area.
Entries system_of(const RegionGraph& graph, const Features& walls, const SpreadOptions& options) {
  std::vector<double> diagonal(graph.regions());
  Entries entries;
  const double scale = options.strength * mean_of(graph.areas) / mean_of(graph.lengths);
  for (Index e = 0; e < graph.boundaries(); ++e) {
    const auto [a, b] = graph.ends(e);
    const double link = scale * graph.length(e) / (options.least_wall + std::exp(walls.at(e, 0)));
    if (std::isnan(link)) throw Error("'walls' holds a NaN for boundary ", e, ".");
    entries.emplace_back(b, a, -link);
    diagonal[a] += link;
    diagonal[b] += link;
  }
  for (int i = 0; i < graph.regions(); ++i) entries.emplace_back(i, i, graph.area(i) + diagonal[i]);
  return entries;
}

}  // namespace

Features spread(const RegionGraph& graph, const Features& walls, const Features& cues,
                const SpreadOptions& options, Context& context) {
  const Index regions = graph.regions();
  require_rows(walls, "walls", graph.boundaries(), "boundaries");
  require_rows(cues, "cues", regions, "regions");
  if (regions == 0) return cues;
  auto& kept = context.scratch<Factored>();
  Entries entries = system_of(graph, walls, options);
  if (!std::ranges::equal(entries, kept.entries, same_entry)) {
    Eigen::SparseMatrix<double> system(regions, regions);
    system.setFromTriplets(entries.begin(), entries.end());
    kept.factors.compute(system);
    kept.entries = std::move(entries);
  }
  Features smooth(cues.grid(), cues.channels(), context);
  Eigen::VectorXd weighted(regions);
  for (int c = 0; c < cues.channels(); ++c) {
    for (Index i = 0; i < regions; ++i) weighted[i] = graph.area(i) * cues.at(i, 0, c);
    const Eigen::VectorXd solved = kept.factors.solve(weighted);
    std::copy_n(solved.data(), regions, smooth.row(0, c));
  }
  return smooth;
}

Features neighbour_means(const RegionGraph& graph, const Features& cues, Context& context) {
  require_rows(cues, "cues", graph.regions(), "regions");
  const std::vector<double> outlines = perimeters(graph);
  Features means(cues.grid(), cues.channels(), context);
  for (int c = 0; c < cues.channels(); ++c) {
    const float* from = cues.row(0, c);
    float* to = means.row(0, c);
    std::fill_n(to, graph.regions(), 0.0F);
    for (Index e = 0; e < graph.boundaries(); ++e) {
      const auto [a, b] = graph.ends(e);
      to[a] += static_cast<float>(graph.length(e) / outlines[a]) * from[b];
      to[b] += static_cast<float>(graph.length(e) / outlines[b]) * from[a];
    }
  }
  return means;
}

}  // namespace kerf::saliency
