// What every solver in the table must do, against brute force.
#include <kerf/equal.h>
#include <kerf/testing.h>

#include "nodes/energy/pool.h"
#include "nodes/inference/solvers.h"
#include "nodes/inference/termwise_bound.h"
#include "tests/nodes/expect_error.h"
#include "tests/nodes/inference/promises.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::small {
namespace {

using inference::Solution;
using inference::solve;
using inference::SolverOptions;
using inference::solvers;

TEST(EverySolver, KeepsItsPromisesOnSmallEnergies) {
  TestContext context;
  for_each_problem([&](const Problem& problem) {
    if (HasFailure()) return;
    const Truth truth(problem);
    const energy::Energy energy = problem.energy(context);
    SCOPED_TRACE(problem.text);
    EXPECT_LE(inference::termwise_bound(energy, context), truth.least + truth.slack);
    for (const auto& solver : solvers()) {
      const std::string_view name = solver.name;
      SCOPED_TRACE(name);
      try {
        expect_sound(name, truth, solve(energy, name, {.iterations = 30}, context));
      } catch (const Error& error) {
        const std::string_view message = error.what();
        const auto says = [&](const char* words) { return message.find(words) != message.npos; };
        const bool may_fail = problem.tables == Tables::hard_pairs &&
                              (truth.least == HUGE_VAL || !must_be_optimal(name, problem));
        const bool redirects = says("qpbo") || says("trws") || says("swap") || says("expansion");
        EXPECT_TRUE((may_fail && says("contradict")) || (!must_accept(name, problem) && redirects))
            << message;
      }
    }
  });
}

TEST(EverySolver, EndsNoWorseThanItsStart) {
  TestContext context;
  for (int i = 0; i < 28; ++i) {
    const Problem problem(Layout(i % 7), Tables::capped_linear, Numbers::whole, 2 + i % 2, i);
    Labelling best(problem.grid.size());
    problem.enumerate([&](const Labelling& of) { best = problem(of) < problem(best) ? of : best; });
    const SolverOptions options{energy::on_grid(best, problem.grid, context), 0, 1};
    for (const auto& solver : solvers()) {
      if (!must_accept(solver.name, problem)) continue;
      EXPECT_EQ(solve(problem.energy(context), solver.name, options, context).energy, problem(best))
          << solver.name << " on " << problem.text;
    }
  }
}

TEST(Clipping, GivesATrueEnergyAndClaimsNoOptimum) {
  TestContext context;
  const Problem problem(Layout::eight, Tables::any_tables, Numbers::whole, 2, 1);
  EXPECT_ERROR(solve(problem.energy(context), "min-cut", {}, context), "pixel");
  const Solution clipped = solve(problem.energy(context), "min-cut", {.clip = true}, context);
  EXPECT_EQ(clipped.energy, problem(clipped.labels.data().to_vector<int>()));
  EXPECT_FALSE(clipped.bound);
}

void expect_marginals(const Problem& problem, std::string_view solver, int iterations,
                      double slack) {
  TestContext context;
  const SolverOptions options{.iterations = iterations, .temperature = 4, .marginals = true};
  const Solution solution = solve(problem.energy(context), solver, options, context);
  const auto found = solution.marginals->data().to_vector<double>();
  const auto expected = Truth(problem).marginals(options.temperature);
  for (std::size_t i = 0; i < found.size(); ++i) {
    ASSERT_NEAR(found[i], expected[i], expected[i] == 0 ? 0 : slack)
        << solver << " on " << problem.text;
  }
}

TEST(Marginals, OfGibbsSamplingConvergeToTheTrueOnes) {
  for (int i = 0; i < 14; ++i) {
    const Tables tables = i < 7        ? Tables::any_matrix
                          : i % 2 == 0 ? Tables::any_tables
                                       : Tables::potts;
    const Numbers numbers =
        std::array{Numbers::floats, Numbers::forbidding, Numbers::offset}[i % 3];
    expect_marginals({Layout(i % 7), tables, numbers, 2 + i % 2, i}, "gibbs", 15000, 0.02);
  }
  on_every_simd_target([] {
    expect_marginals({Layout::four, Tables::linear, Numbers::whole, 3, 1}, "gibbs", 15000, 0.02);
  });
}

TEST(Marginals, AreExactOnForests) {
  for (int i = 0; i < 3 * kinds_of_tables; ++i) {
    const Layout layout = std::array{Layout::row, Layout::tree, Layout::no_edges}[i % 3];
    const Problem problem(layout, Tables(i / 3), Numbers(i % 4), 1 + (i + 1) % 3 + i % 2, i);
    for (const char* solver : {"auto", "bp"}) expect_marginals(problem, solver, 50, 1e-4);
  }
}

// Several chunks, and rows that end inside a vector.
std::vector<Problem> larger_problems() {
  return {{Layout::four, Tables::potts, Numbers::floats, 2, 1, {330, 101}},
          {Layout::eight, Tables::capped_linear, Numbers::forbidding, 4, 2, {140, 131}},
          {Layout::volume, Tables::potts, Numbers::whole, 3, 3, {21, 20, 35}},
          {Layout::tangle, Tables::capped_linear, Numbers::doubles, 3, 4, {12000}}};
}

TEST(EverySolver, GivesTheSameBytesAtAnyThreadCount) {
  for (const Problem& problem : larger_problems()) {
    for (const auto& solver : solvers()) {
      if (!must_accept(solver.name, problem)) continue;
      std::vector<Value> results;
      for (const int threads : {1, 3}) {
        TestContext context(threads);
        const Solution got =
            solve(problem.energy(context), solver.name, {.iterations = 2}, context);
        EXPECT_NEAR(got.energy, problem(got.labels.data().to_vector<int>()), 1e-6);
        results.push_back(Value::list(
            {got.labels.value(), Array::of(got.history).value(), to_value(got.bound.value_or(0))}));
      }
      EXPECT_TRUE(same_contents(results[0], results[1])) << solver.name << " on " << problem.text;
    }
  }
}

TEST(Icm, EndsAtALocalMinimumOnEverySimdTarget) {
  for (int i = 0; i < 6; ++i) {
    const Shape shape = i % 3 == 2 ? Shape{3, 2, 34} : Shape{4, 33 + i};
    const Problem problem(Layout(i % 3), Tables(i), Numbers::forbidding, 4, i, shape);
    on_every_simd_target([&] {
      TestContext context;
      const energy::Energy energy = problem.energy(context);
      ASSERT_TRUE(energy.fits_planes());
      const Solution solution = solve(energy, "icm", {}, context);
      for (Index k = 0; k < std::ssize(problem.unary); ++k) {
        Labelling moved = solution.labels.data().to_vector<int>();
        moved[k / 4] = static_cast<int>(k % 4);
        ASSERT_GE(problem(moved), solution.energy) << problem.text;
      }
    });
  }
}

TEST(Auto, SaysWhatItChose) {
  const auto choice = [](Layout layout, Tables tables, int labels) {
    TestContext context;
    const Problem problem(layout, tables, Numbers::doubles, labels, 1);
    return solve(problem.energy(context), "auto", {}, context).solver;
  };
  EXPECT_EQ(choice(Layout::no_edges, Tables::potts, 3), "cheapest");
  EXPECT_EQ(choice(Layout::tree, Tables::any_tables, 3), "tree");
  EXPECT_EQ(choice(Layout::eight, Tables::potts, 2), "min-cut");
  EXPECT_EQ(choice(Layout::eight, Tables::flipped, 2), "qpbo");
  EXPECT_EQ(choice(Layout::eight, Tables::quadratic, 4), "ishikawa");
  EXPECT_EQ(choice(Layout::eight, Tables::potts, 3), "expansion");
  EXPECT_EQ(choice(Layout::eight, Tables::capped_quadratic, 4), "trws");
}

TEST(EverySolver, RefusesBadInputAndNamesThePlace) {
  TestContext context;
  const Problem grid(Layout::four, Tables::linear, Numbers::whole, 2, 1);
  const Problem list(Layout::tree, Tables::linear, Numbers::whole, 2, 1);
  for (const auto& solver : solvers()) {
    SCOPED_TRACE(solver.name);
    const auto run = [&](const Problem& unary, const Problem& pairwise,
                         const Labelling& start = {}) {
      std::vector<TestContext::Input> inputs{{"unary", unary.unary_term(context)},
                                             {"pairwise", pairwise.pairwise_term(context)},
                                             {"solver", std::string(solver.name)}};
      if (!start.empty()) inputs.emplace_back("start", energy::on_grid(start, grid.grid, context));
      context.run("solve", inputs);
    };
    const auto spoil = [&](Problem problem, const std::function<void(Problem&)>& change) {
      change(problem);
      run(problem, problem);
    };
    EXPECT_ERROR(spoil(grid, [](Problem& p) { p.unary[11] = NAN; }), "label 1 at pixel 2,1");
    EXPECT_ERROR(spoil(list, [](Problem& p) { p.unary[4] = -HUGE_VAL; }), "label 0 at node 2");
    EXPECT_ERROR(spoil(grid, [](Problem& p) { p.unary[2] = p.unary[3] = HUGE_VAL; }),
                 "forbids every label at pixel 1,0");
    EXPECT_ERROR(spoil(grid, [](Problem& p) { p.weights[9] = NAN; }), "pixel 0,0 to pixel 0,1");
    EXPECT_NO_THROW(spoil(grid, [](Problem& p) { p.weights[2] = NAN; }));  // It leaves the grid.
    EXPECT_ERROR(spoil(grid, [](Problem& p) { p.costs[1] = NAN; }), "for the labels 0 and 1");
    EXPECT_ERROR(spoil(list, [](Problem& p) { p.ends[3] = 9; }), "edge 1 has the node 9");
    EXPECT_ERROR(spoil(list, [](Problem& p) { p.ends[0] = -1; }), "edge 0 has the node -1");
    EXPECT_ERROR(spoil(list,
                       [](Problem& p) {
                         p.weights[0] = -1;
                         p.costs[0] = HUGE_VAL;
                       }),
                 "minus infinity");
    const auto tie_opposites = [](Problem& p) {
      p.unary[0] = p.unary[3] = p.weights[0] = HUGE_VAL;
    };
    EXPECT_ERROR(spoil(grid, tie_opposites), "contradict");
    EXPECT_ERROR(spoil(list, tie_opposites), "contradict");
    EXPECT_ERROR(run(list, grid), "must be the same size");
    EXPECT_ERROR(run(grid, {Layout::four, Tables::linear, Numbers::whole, 3, 1, {3, 3}}),
                 "'unary' has 2 labels");
    EXPECT_ERROR(run(grid, grid, Labelling(9, 2)), "in 'start', pixel 0,0 has the label 2");
  }
}

TEST(Pooling, KeepsTheEnergyOfEveryLabellingOfTheRegions) {
  TestContext context;
  Random random(1);
  for_each_problem([&](const Problem& problem) {
    if (problem.numbers == Numbers::forbidding) return;
    Labelling numbers(problem.grid.size());
    const int step = random.below(2) == 0 ? 1 : 1000;
    for (int& number : numbers) number = static_cast<int>(random.below(3) - 1) * step;
    const Labels regions = energy::on_grid(numbers, problem.grid, context);
    const auto [unary, pairwise] = energy::pool(problem.energy(context), regions, context);
    Labelling chosen(unary.grid().size());
    for (int& label : chosen) label = static_cast<int>(random.below(problem.labels));
    const Labels coarse = energy::on_grid(chosen, unary.grid(), context);
    const double fine = problem(energy::unpool(coarse, regions, context).data().to_vector<int>());
    const double pooled = energy::Energy(unary, &pairwise, context).evaluate(coarse, context);
    ASSERT_TRUE(pooled == fine || std::abs(pooled - fine) < 1e-12) << problem.text;
  });
}

}  // namespace
}  // namespace kerf::small
