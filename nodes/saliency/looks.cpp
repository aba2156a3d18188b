#include "nodes/saliency/looks.h"

#include <Eigen/Cholesky>
#include <cmath>

#include "nodes/features/points.h"

namespace kerf::saliency {
namespace {

constexpr int slope_channels = 2;

void require_colors(const RegionGraph& graph) {
  if (graph.means.columns() > slope_channels) return;
  throw Error(
      "the graph's regions have ", graph.means.columns(),
      " means, but need two slopes and then a colour. Give them to regions.graph as 'features'.");
}

Eigen::Map<const Eigen::VectorXd> color_of(const RegionGraph& graph, Index region) {
  return {graph.means[region].data() + slope_channels, graph.means.columns() - slope_channels};
}

// A column for each region. Afterwards the differences across boundaries, with noise of the
// variance `floor` added, have the identity as their covariance.
Eigen::MatrixXd whitened(const RegionGraph& graph, const Eigen::MatrixXd& values, double floor) {
  const Index channels = values.rows();
  Eigen::MatrixXd spread = Eigen::MatrixXd::Zero(channels, channels);
  Eigen::VectorXd step(channels);
  double total = 0;
  for (Index e = 0; e < graph.boundaries(); ++e) {
    const auto [a, b] = graph.ends(e);
    step = values.col(a) - values.col(b);
    spread += graph.length(e) * step.lazyProduct(step.transpose());
    total += graph.length(e);
  }
  if (total > 0) spread /= total;
  spread.diagonal().array() += floor;
  return spread.llt().matrixL().solve(values);
}

Features as_cues(const Eigen::MatrixXd& values, Context& context) {
  return cue_table(values.cols(), static_cast<int>(values.rows()), context,
                   [&](Index i) { return values.col(i); });
}

double distance_between(const Features& cues, Index a, Index b) {
  double sum = 0;
  for (int c = 0; c < cues.channels(); ++c) sum += std::pow(cues.at(a, 0, c) - cues.at(b, 0, c), 2);
  return std::sqrt(sum);
}

}  // namespace

void require_colors_and_heights(const RegionGraph& graph, std::span<const double> heights) {
  require_colors(graph);
  if (std::ssize(heights) != graph.boundaries() ||
      !std::ranges::all_of(heights, [](double height) { return height >= 0; })) {
    throw Error("'heights' needs a number of at least 0 for each of the graph's ",
                graph.boundaries(), " boundaries, as regions.merge gives them.");
  }
}

double color_step(const RegionGraph& graph, Index boundary) {
  const auto [a, b] = graph.ends(boundary);
  return (color_of(graph, a) - color_of(graph, b)).norm();
}

Looks looks_of(const RegionGraph& graph, Context& context) {
  require_colors(graph);
  const Index colors = graph.means.columns() - slope_channels;
  const bool is_lab = colors == 3;
  Eigen::MatrixXd color(is_lab ? 5 : colors, graph.regions());
  Eigen::MatrixXd slopes(slope_channels, graph.regions());
  Eigen::VectorXd areas(graph.regions());
  for (Index i = 0; i < graph.regions(); ++i) {
    color.col(i).head(colors) = color_of(graph, i);
    if (is_lab) {
      // Hue means little near black.
      const double to_ratio = 50 / (std::max(color(0, i), 0.0) + 10);
      color(3, i) = color(1, i) * to_ratio;
      color(4, i) = color(2, i) * to_ratio;
    }
    for (Index c = 0; c < slope_channels; ++c) {
      slopes(c, i) = std::log1p(std::abs(graph.means[i][c]));
    }
    areas[i] = graph.area(i);
  }
  const Eigen::VectorXd usual = slopes.lazyProduct(areas) / areas.sum();
  slopes.colwise() -= usual;
  return {as_cues(whitened(graph, color, 1), context),
          as_cues(whitened(graph, slopes, 0.01), context), as_cues(slopes, context)};
}

Features raggedness(const RegionGraph& graph, Context& context) {
  const std::vector<double> outlines = perimeters(graph);
  return cue_table(graph.regions(), 1, context, [&](Index i) {
    return std::array{std::log(std::max(outlines[i] / std::sqrt(graph.area(i)), 1.0))};
  });
}

Features boundary_cues(const RegionGraph& graph, const Looks& looks,
                       std::span<const double> heights, Context& context) {
  require_colors_and_heights(graph, heights);
  std::vector<double> cues;
  return cue_table(
      graph.boundaries(), 5 + static_cast<int>(graph.cues.columns()), context, [&](Index e) {
        const auto [a, b] = graph.ends(e);
        cues = {
            std::log1p(color_step(graph, e)), std::log(0.3 + distance_between(looks.color, a, b)),
            std::log(0.3 + distance_between(looks.roughness, a, b)),
            std::log(0.02 + features::squared_hellinger(graph.histograms[a], graph.histograms[b])),
            std::log1p(heights[e])};
        for (const double cue : graph.cues[e]) cues.push_back(std::log1p(cue));
        return std::span(cues);
      });
}

}  // namespace kerf::saliency
