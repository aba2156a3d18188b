#include "nodes/saliency/extent.h"

#include <Eigen/Core>
#include <cmath>

#include "nodes/saliency/in_box.h"

namespace kerf::saliency {
namespace {

constexpr Index slices = 24;
using Plan = Eigen::Array<float, slices, slices>;  // By x and y.

struct Samples {
  Plan plan = Plan::Zero();            // The highest along z.
  std::array<float, slices> layers{};  // The highest at each z.
};

Samples samples_of(const RegionGraph& graph, const Features& probability, const Region& box) {
  const int axes = axes_of(graph);
  Samples samples;
  for (Index cell = 0; cell < slices * slices * (axes == 3 ? slices : 1); ++cell) {
    const std::array slice{cell % slices, cell / slices % slices, cell / (slices * slices)};
    Region centre;
    for (int axis = 0; axis < axes; ++axis) {
      const Index length = box.end[axis] - box.begin[axis];
      centre.begin[axis] = box.begin[axis] + (2 * slice[axis] + 1) * length / (2 * slices);
      centre.end[axis] = centre.begin[axis] + 1;
    }
    for_regions_in(centre, graph, [&](Index i) {
      for (float* highest : {&samples.plan(slice[0], slice[1]), &samples.layers[slice[2]]}) {
        *highest = std::max(*highest, probability.at(i, 0));
      }
    });
  }
  return samples;
}

// The highest of each cell and those above it.
Plan highest_above(Plan plan) {
  for (Index y = 1; y < slices; ++y) plan.col(y) = plan.col(y).max(plan.col(y - 1));
  return plan;
}

}  // namespace

Extent extent_of(const RegionGraph& graph, const Features& probability, const Region& box,
                 Context& context) {
  require_rows(probability, "probability", graph.regions(), "regions");
  const Samples samples = samples_of(graph, probability, box);
  const Plan& plan = samples.plan;
  const Plan above = highest_above(plan);
  const Plan below = highest_above(plan.reverse()).reverse();
  const Plan left = highest_above(plan.transpose()).transpose();
  const Plan right = highest_above(plan.transpose().reverse()).reverse().transpose();
  const Eigen::Array<float, slices, 1> columns = plan.rowwise().mean();
  const Eigen::Array<float, 1, slices> rows = plan.colwise().mean();
  double object = 0;
  for (Index i = 0; i < graph.regions(); ++i) object += probability.at(i, 0) * graph.area(i);
  const double fill = std::log(std::max(object, 0.0) / box.size() + 0.01);

  const auto slice_of = [&](Index i, int axis) {
    return std::min(static_cast<Index>(position_in(box, graph, i, axis) * slices), slices - 1);
  };
  const auto cues_of = [&](Index i) {
    const double reach = std::min({1.0F, below(slice_of(i, 0), 0), right(0, slice_of(i, 1)),
                                   samples.layers[axes_of(graph) == 3 ? slice_of(i, 2) : 0]});
    return std::array{std::log((reach + 0.02) / (1.02 - reach)), fill};
  };
  const auto around = [&](Index i) {
    const Index x = slice_of(i, 0);
    const Index y = slice_of(i, 1);
    const auto [lower, higher] = std::minmax(left(x, y), right(x, y));
    return std::array{lower, higher, above(x, y), below(x, y), columns[x], rows[y]};
  };
  return {cue_table(graph.regions(), 2, context, cues_of),
          cue_table(graph.regions(), 6, context, around)};
}

}  // namespace kerf::saliency
