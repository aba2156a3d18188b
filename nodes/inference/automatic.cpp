#include "nodes/inference/automatic.h"

#include <cmath>

#include "nodes/energy/structure.h"
#include "nodes/inference/exact/forest.h"
#include "nodes/inference/exact/ishikawa.h"
#include "nodes/inference/solvers.h"

namespace kerf::inference {

Solution automatic(const Energy& energy, const SolverOptions& options, Context& context) {
  const auto exactly = [&](const char* method, const Labels& labels) {
    Solution solution = optimal(energy, labels, context);
    solution.solver = method;
    return solution;
  };
  if (!energy.has_edges()) return exactly("cheapest", starting_labels(energy, {}, context));
  if (const auto labels = solve_forest(energy, context)) return exactly("tree", *labels);
  if (energy.labels() == 2) {
    const bool submodular = !energy::swap_obstacle(energy, context);
    return solve(energy, submodular ? "min-cut" : "qpbo", options, context);
  }
  if (const auto labels = solve_convex(energy, context)) return exactly("ishikawa", *labels);
  const bool finite = energy.costs().greatest() + energy.greatest_weight() < HUGE_VAL;
  const bool metric = finite && !energy::expansion_obstacle(energy, context);
  return solve(energy, metric ? "expansion" : "trws", options, context);
}

}  // namespace kerf::inference
