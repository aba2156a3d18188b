// Moves on grids too large for brute force, which all_solvers_test.cpp applies to small ones.
#include "nodes/inference/moves/moves.h"

#include <kerf/testing.h>

#include "nodes/inference/moves/graph_mover.h"
#include "nodes/inference/moves/grid_mover.h"
#include "tests/nodes/inference/small_energies.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::small {
namespace {

using inference::Move;

Labels random_start(const energy::Energy& energy, Context& context) {
  Random random(5);
  Labelling drawn(energy.grid().size());
  for (int& label : drawn) label = static_cast<int>(random.below(energy.labels()));
  return inference::starting_labels(
      energy, {.start = energy::on_grid(drawn, energy.grid(), context)}, context);
}

std::vector<Move> two_cycles(bool swaps, int labels) {
  std::vector<Move> moves;
  moves.reserve(std::size_t{2} * labels);
  for (int i = 0; i < 2 * labels; ++i) {
    moves.push_back({swaps ? (i + 1 + i / labels) % labels : Move::any, i % labels});
  }
  return moves;
}

// Each move on the grid gains what the general solver gains, or if not `exact`, no less than 0.
void expect_right_moves(const energy::Energy& energy, bool swaps, bool exact, Context& context) {
  ASSERT_TRUE(energy.fits_planes());
  std::vector<std::uint8_t> touched(energy.labels());
  const auto mover = inference::grid_mover(energy, random_start(energy, context), true, context);
  for (const Move move : two_cycles(swaps, energy.labels())) {
    const Labels labels = mover->labels(context);
    const double before = energy.evaluate(labels, context);
    const bool gained = mover->improve(move, touched, context);
    const double after = energy.evaluate(mover->labels(context), context);
    ASSERT_LE(after, before);
    ASSERT_EQ(gained, after < before);
    if (!exact) continue;
    const auto general = inference::graph_mover(energy, labels, context);
    general->improve(move, touched, context);
    ASSERT_NEAR(after, energy.evaluate(general->labels(context), context), 1e-3);
  }
}

TEST(GridMoves, GainWhatTheGeneralSolverGainsAndNeverLose) {
  int seed = 0;
  for (const Tables tables : {Tables::potts, Tables::capped_linear, Tables::capped_quadratic,
                              Tables::any_matrix, Tables::signed_potts}) {
    for (const Layout layout : {Layout::four, Layout::eight, Layout::volume}) {
      const Numbers numbers = ++seed % 4 == 0 ? Numbers::floats : Numbers::forbidding;
      const Shape shape = layout == Layout::volume ? Shape{4, 5, 17} : Shape{11, 30 + seed};
      Problem problem(layout, tables, numbers, 4, seed, shape);
      for (double& cost : problem.unary) cost *= 3;
      SCOPED_TRACE(problem.text);
      TestContext context;
      const energy::Energy energy = problem.energy(context);
      on_every_simd_target([&] {
        expect_right_moves(energy, false, tables <= Tables::capped_linear, context);
        expect_right_moves(energy, true, tables <= Tables::capped_quadratic, context);
      });
    }
  }
}

TEST(GridMoves, TellAnEdgesOriginFromItsTargetWhicheverWayItPoints) {
  TestContext context;
  const Problem problem(Layout::eight, Tables::potts, Numbers::whole, 3, 1, {9, 21});
  Pairwise pairwise(problem.pairwise_term(context), {{-1, 0}, {0, 1}, {-1, -1}, {1, -1}}, context);
  pairwise.costs = Array::of(std::vector<int>{0, 3, 4, 1, 0, 2, 1, 1, 0}, {3, 3});
  const energy::Energy energy(problem.unary_term(context), &pairwise, context);
  for (const bool swaps : {false, true}) expect_right_moves(energy, swaps, true, context);
}

TEST(GridMoves, AreTheSameOnAnyNumberOfThreads) {
  const Problem problem(Layout::eight, Tables::potts, Numbers::whole, 3, 1, {520, 100});
  TestContext one(1);
  TestContext several(3);
  const energy::Energy energy = problem.energy(one);
  EXPECT_EQ(inference::expansion(energy, {}, one).labels.data().to_vector<int>(),
            inference::expansion(energy, {}, several).labels.data().to_vector<int>());
}

TEST(Moves, MendTheHardConstraintsThatTheStartBreaks) {
  for (int seed = 0; seed < 6; ++seed) {
    TestContext context;
    Problem problem(Layout::four, seed < 3 ? Tables::hard_pairs : Tables::potts, Numbers::whole, 4,
                    seed, {7, 9});
    for (std::size_t i = 0; seed >= 3 && i < problem.weights.size(); i += 3) {
      problem.weights[i] = HUGE_VAL;
    }
    const energy::Energy energy = problem.energy(context);
    const Labels start = random_start(energy, context);
    ASSERT_EQ(energy.evaluate(start, context), HUGE_VAL);
    for (const inference::Solver solver : {inference::expansion, inference::alpha_beta_swap}) {
      const Labels labels = solver(energy, {.start = start}, context).labels;
      EXPECT_LT(problem(labels.data().to_vector<int>()), HUGE_VAL) << problem.text;
    }
  }
}

TEST(Moves, EndWhereNoMoveGainsThoughTheySkipSome) {
  for (const int labels : {5, 40}) {  // With 40, swaps go through the general solver.
    TestContext context;
    const Problem problem(Layout::four, Tables::capped_linear, Numbers::whole, labels, 2, {14, 19});
    const energy::Energy energy = problem.energy(context);
    for (const inference::Solver solver : {inference::expansion, inference::alpha_beta_swap}) {
      const inference::Solution end = solver(energy, {}, context);
      EXPECT_TRUE(std::ranges::is_sorted(end.history, std::greater()));
      EXPECT_EQ(solver(energy, {.start = end.labels}, context).history, std::vector{end.energy});
    }
  }
}

}  // namespace
}  // namespace kerf::small
