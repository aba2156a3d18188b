#include "nodes/inference/solvers.h"

#include <algorithm>
#include <cmath>

#include "nodes/energy/label_range.h"
#include "nodes/inference/automatic.h"
#include "nodes/inference/exact/binary_solvers.h"
#include "nodes/inference/messages/message_passing.h"
#include "nodes/inference/moves/moves.h"
#include "nodes/inference/sampling/sampling.h"

namespace kerf::inference {

std::span<const NamedSolver> solvers() {
  // clang-format off
  static const std::vector<NamedSolver> table{
      {"auto", automatic},
      {"expansion", expansion},
      {"swap", alpha_beta_swap},
      {"trws", trws},
      {"bp", belief_propagation},
      {"mean-field", mean_field},
      {"min-cut", min_cut},
      {"qpbo", qpbo},
      {"icm", icm},
      {"gibbs", gibbs},
      {"annealing", annealing},
  };
  // clang-format on
  return table;
}

namespace {

Solver solver_named(std::string_view name) {
  const auto found = std::ranges::find(solvers(), name, &NamedSolver::name);
  if (found == solvers().end()) throw Error("there is no solver '", name, "'.");
  return found->solve;
}

Solution without_choice(const Energy& energy, Context& context) {
  Solution solution = optimal(energy, starting_labels(energy, {}, context), context);
  Planes<float> certain(energy.grid(), energy.labels(), context);
  context.for_rows(energy.grid(),
                   [&](Index row) { std::fill_n(certain.row(row), energy.grid().width(), 1.0F); });
  solution.marginals = certain;
  return solution;
}

}  // namespace

Solution solve(const Energy& energy, std::string_view solver, const SolverOptions& options,
               Context& context) {
  const Solver run = solver_named(solver);
  if (options.start) energy::require_labelling(*options.start, "start", energy.unary(), context);
  const bool no_choice = energy.labels() == 1 || energy.grid().size() == 0;
  Solution solution = no_choice ? without_choice(energy, context) : run(energy, options, context);
  if (solution.solver.empty()) solution.solver = solver;
  if (solution.bound == HUGE_VAL) {
    throw Error(
        "every labelling has an infinite cost: the hard constraints contradict each other.");
  }
  if (solution.energy == HUGE_VAL) {
    throw Error(
        solution.solver, " found no labelling of finite cost. If the hard constraints do ",
        "not contradict each other, give a 'start' that meets them, or try another solver.");
  }
  if (options.marginals && !solution.marginals) {
    const SolverOptions sums{.temperature = options.temperature, .marginals = true};
    solution.marginals = belief_propagation(energy, sums, context).marginals;
  }
  return solution;
}

Mask proven_labels(const Solution& solution, Context& context) {
  if (solution.proven) return *solution.proven;
  const Grid& grid = solution.labels.grid();
  const bool exact = solution.bound >= solution.energy;
  Mask proven(grid, context);
  context.for_rows(grid, [&](Index row) { std::fill_n(proven.row(row), grid.width(), exact); });
  return proven;
}

}  // namespace kerf::inference
