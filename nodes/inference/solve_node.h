// The one node over all solvers.
#pragma once

#include <kerf/node.h>

#include "nodes/inference/solvers.h"
#include "nodes/inference/termwise_bound.h"

namespace kerf::inference {

struct Solve {
  static constexpr About about{
      "solve",
      "Finds a labelling of low energy. The solver `auto` finds the least whenever an exact method "
      "applies, and then the bound equals the energy."};
  In<Unary> unary{"unary", "The cost of each label at every pixel; infinity forbids a label."};
  In<Pairwise> pairwise{"pairwise", "What neighbours pay for their labels.", optional};
  In<std::string> solver{
      "solver",
      "The method. Where a move of expansion or swap is not submodular, it is truncated or solved "
      "in part by QPBO, and never raises the energy.",
      "auto", OneOf{"auto|min-cut|qpbo|expansion|swap|trws|bp|mean-field|icm|gibbs|annealing"}};
  In<int> iterations{"iterations",
                     "The most sweeps, or cycles over all labels. Each solver has its own default.",
                     optional, Range{1}};
  In<double> tolerance{"tolerance", "Stop when an iteration gains no more than this fraction.",
                       SolverOptions{}.tolerance, Range{0, 1}};
  In<Index> seed{"seed", "For the solvers that draw random numbers.", 0, Range{0}};
  In<Labels> start{"start", "A labelling to start from; otherwise the cheapest labels.", optional};
  In<double> temperature{"temperature", "Marginals are those of exp(-energy / temperature).",
                         SolverOptions{}.temperature, Range{1e-30, 1e30}};
  In<bool> clip{"clip", "Let min-cut clip non-submodular terms, which makes it approximate.",
                SolverOptions{}.clip};
  Out<Labels> labels{"labels", "The best labelling found."};
  Out<double> energy{"energy", "Its energy."};
  Out<double> bound{"bound",
                    "No labelling has less energy. For a solver without a bound, the sum of each "
                    "term's least cost."};
  Out<Image> marginals{
      "marginals",
      "The probability of each label at every pixel. For a solver without marginals, those of bp, "
      "which passes sum-product messages for these and max-product ones for its labels."};
  Out<Array> history{"history", "The energy after each iteration."};
  Out<std::string> chosen{"solver", "The method that was used."};
  Out<Mask> proven{"proven",
                   "Where the labels are known to be those of one optimum: all of an exact result, "
                   "or a part of that of qpbo."};

  void run(Context& context) {
    const SolverOptions options{.start = start.as_optional(),
                                .seed = static_cast<std::uint64_t>(*seed),
                                .iterations = iterations.as_optional(),
                                .tolerance = *tolerance,
                                .temperature = *temperature,
                                .marginals = marginals.wanted(),
                                .clip = *clip};
    const Energy model(*unary, pairwise.get(), context);
    const Solution solution = solve(model, *solver, options, context);
    labels = solution.labels;
    energy = solution.energy;
    history = Array::of(solution.history);
    chosen = solution.solver;
    if (bound.wanted()) {
      bound = std::min(solution.energy,
                       solution.bound ? *solution.bound : termwise_bound(model, context));
    }
    if (proven.wanted()) proven = proven_labels(solution, context);
    if (solution.marginals) marginals = Image(*solution.marginals, false, Levels{0, 1});
  }
};

}  // namespace kerf::inference
