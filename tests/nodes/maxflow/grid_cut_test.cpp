#include "nodes/maxflow/grid_cut.h"

#include <gtest/gtest.h>
#include <kerf/testing.h>

#include "nodes/maxflow/chain.h"
#include "nodes/maxflow/push_relabel.h"
#include "nodes/maxflow/quantize.h"
#include "tests/nodes/maxflow/dice.h"
#include "tests/nodes/maxflow/reference.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::maxflow {
namespace {

// A run of energies with one pairwise term, and their solutions.
struct Series {
  void add(const Unary& unary) {
    unaries.push_back(unary);
    const PlainEnergy energy(unary, pairwise);
    expected.push_back(unary.grid().size() <= 10 ? brute_force(energy) : Dinic(energy).solve());
  }

  void check_cold_and_warm(Context& context) const {
    GridCut kept;
    for (std::size_t i = 0; i < unaries.size(); ++i) {
      ASSERT_EQ(labelling_of(kept.solve(unaries[i], pairwise, context)), expected[i])
          << "round " << i << " on " << pairwise.grid().size_text();
      if (i == 0) continue;
      ASSERT_EQ(labelling_of(GridCut().solve(unaries[i], pairwise, context)), expected[i])
          << "energy " << i << " from cold on " << pairwise.grid().size_text();
    }
  }

  Pairwise pairwise;
  std::vector<Unary> unaries;
  std::vector<Labelling> expected;
};

// A box, no box, another box, and at last seeds alone.
Series changing_series(const Grid& grid, const std::vector<Offset>& offsets, float unit,
                       Dice& dice) {
  Series series{dice.pairwise(grid, offsets, 6, unit)};
  for (int round = 0; round < 4; ++round) {
    Unary unary = dice.unary(grid, round == 3 ? 0 : 3 * series.pairwise.channels(), 100, unit);
    if (round % 2 == 0) dice.box_in(unary);
    series.add(unary);
  }
  return series;
}

TEST(GridCut, EqualsBruteForceOnSmallGridsWithAnyUnitOffsets) {
  TestContext context;
  Dice dice(1, context);
  std::vector<Series> all;
  while (all.size() < 1500) {
    Shape shape(dice.roll(1, 3));
    for (Index& length : shape) length = dice.roll(1, 5);
    const Grid grid(shape);
    if (grid.size() > 10 || (is_chain(grid) && all.size() % 5 != 0)) continue;
    std::vector<Offset> offsets(dice.roll(1, 5));
    for (Offset& offset : offsets) {
      offset = all_steps[dice.roll(0, grid.rank() == 3 ? 12 : 3)];
      if (dice.roll(0, 1) == 1) offset = opposite(offset);
    }
    Series& series = all.emplace_back(Series{dice.pairwise(grid, offsets, dice.roll(0, 4))});
    for (int round = 0; round < 2; ++round) series.add(dice.unary(grid, 3, 6));
  }
  on_every_simd_target([&] {
    for (const Series& series : all) ASSERT_NO_FATAL_FAILURE(series.check_cold_and_warm(context));
  });
}

TEST(GridCut, EqualsDinicAsCostsAndFixedPixelsChange) {
  TestContext context;
  Dice dice(2, context);
  const std::vector<std::pair<Grid, std::vector<Offset>>> layouts{
      {Grid::picture(67, 45), four},   {Grid::picture(64, 50), eight},
      {Grid::picture(1100, 4), eight}, {Grid::picture(2, 600), eight},
      {Grid::picture(1, 500), eight},  {Grid::table(2000), four},
      {Grid::volume(18, 11, 9), six},  {Grid::volume(17, 8, 7), twenty_six}};
  std::vector<Series> all;
  for (const auto& [grid, offsets] : layouts) {
    all.push_back(changing_series(grid, offsets, 1, dice));
    all.push_back(changing_series(grid, offsets, 0x1p24F, dice));  // Takes 64 bits.
  }
  on_every_simd_target([&] {
    for (const Series& series : all) series.check_cold_and_warm(context);
  });
}

TEST(GridCut, EqualsDinicWithDirectedCapacities) {
  TestContext context;
  Dice dice(8, context);
  const std::vector<Offset> mixed{{-1, 0}, {0, 1}, {1, -1}, {1, 0}};
  for (const Grid& grid : {Grid::picture(37, 29), Grid::table(300), Grid::volume(17, 6, 5)}) {
    for (const float unit : {1.0F, 0x1p24F}) {
      const std::vector<Offset>& offsets = grid.rank() == 3 ? twenty_six : mixed;
      const Pairwise along = dice.pairwise(grid, offsets, 5, unit);
      const Pairwise against = dice.pairwise(grid, offsets, 2, unit);
      Unary unary = dice.unary(grid, 2 * along.channels(), 100, unit);
      dice.box_in(unary);
      const Labelling expected = Dinic(PlainEnergy(unary, along, against)).solve();
      on_every_simd_target([&] {
        EXPECT_EQ(labelling_of(cut_grid(unary, {along, against}, context)), expected);
      });
    }
  }
}

TEST(GridCut, EqualsDinicOnVolumesOfUniformWeightsAndOfNearlyUniformOnes) {
  TestContext context;
  Dice dice(9, context);
  for (int i = 0; i < 12; ++i) {
    const Grid grid = Grid::volume(15 + i % 3, 5, 2 + i / 2);
    Pairwise pairwise(grid, i % 2 == 0 ? six : twenty_six, context);
    for (int k = 0; k < pairwise.channels(); ++k) {
      Dice::each_pixel(grid, [&](Index x, Index row) { pairwise.at(x, row, k) = 2 + k % 2; });
    }
    if (i % 5 == 4) std::fill_n(pairwise.row(6, 1), grid.width(), 0);
    Unary unary = dice.unary(grid, 5 * pairwise.channels(), 100);
    if (i % 3 == 1) dice.box_in(unary);
    const Labelling expected = Dinic(PlainEnergy(unary, pairwise)).solve();
    on_every_simd_target([&] {
      EXPECT_EQ(labelling_of(cut_grid(unary, {pairwise, pairwise}, context)), expected) << i;
    });
  }
}

TEST(GridCut, EqualsDinicAtAnyThreadCount) {
  TestContext context;
  Dice dice(3, context);
  const std::vector<Series> all{changing_series(Grid::picture(48, 330), eight, 1, dice),
                                changing_series(Grid::volume(32, 8, 60), six, 1, dice)};
  for (const int threads : {1, 2, 7}) {
    TestContext threaded(threads);
    on_every_simd_target([&] {
      for (const Series& series : all) series.check_cold_and_warm(threaded);
    });
  }
}

TEST(GridCut, EqualsDinicWithExactHeightsFromTheStart) {
  TestContext context;
  Dice dice(4, context);
  const Grid grid = Grid::picture(70, 120);
  const Pairwise pairwise = dice.pairwise(grid, eight, 6);
  const Unary unary = dice.unary(grid, 8, 1000);
  const Labelling expected = Dinic(PlainEnergy(unary, pairwise)).solve();
  on_every_simd_target([&] {
    AnyNetwork network = Network<std::int32_t>({Window::of(grid), 4}, 1, context);
    const Capacities capacities{pairwise, pairwise};
    load_terms(network, unary, &capacities, context);
    push_relabel(network, context, /*rough_rounds=*/0);
    EXPECT_EQ(labelling_of(mask_of(network, grid, context)), expected);
  });
}

TEST(GridCut, KeepsTermsThat32BitsWouldRoundAway) {
  struct Case {
    float weight_unit;
    float first_weight;
    int most_cost;
    float cost_unit;
  };
  TestContext context;
  Dice dice(5, context);
  const Grid grid = Grid::picture(20, 12);
  for (const Case sizes :
       {Case{0x1p30F, 0, 9, 0.125F}, Case{1, 0x1p30F, 9, 1}, Case{0, 0, 9, 0x1p-30F},
        Case{0x1p-34F, 1, 9, 0x1p-34F}, Case{0x1p-34F, 1, 0, 0}, Case{0x1p-140F, 0, 9, 0x1p-140F},
        Case{0x1p120F, 0, 9, 0x1p120F}}) {
    SCOPED_TRACE(concat("weights of ", sizes.weight_unit, ", costs of ", sizes.cost_unit));
    Series series{dice.pairwise(grid, four, 3, sizes.weight_unit)};
    series.pairwise.at(0, 0) = sizes.first_weight;
    series.add(dice.unary(grid, sizes.most_cost, 20, sizes.cost_unit));
    series.add(dice.unary(grid, 9, 20));  // Other costs may change the width.
    series.add(dice.unary(grid, sizes.most_cost, 20, sizes.cost_unit));
    on_every_simd_target([&] { series.check_cold_and_warm(context); });
  }
}

TEST(GridCut, RealTermsGiveOneMaskOnEveryTargetAndTheLeastEnergy) {
  TestContext context;
  Dice dice(6, context);
  const Grid grid = Grid::picture(50, 40);
  const Pairwise pairwise = dice.pairwise(grid, eight, 100000, 1.7e-5F);
  const Unary unary = dice.unary(grid, 100000, 200, 3.1e-5F);
  const PlainEnergy energy(unary, pairwise);
  const Labelling labels = labelling_of(GridCut().solve(unary, pairwise, context));
  EXPECT_NEAR(energy.of(labels), energy.of(Dinic(energy).solve()), 1e-4);
  on_every_simd_target(
      [&] { EXPECT_EQ(labelling_of(GridCut().solve(unary, pairwise, context)), labels); });
}

TEST(GridCut, StartsAfreshForOtherWeightsAndAfterACancellation) {
  TestContext context;
  Dice dice(7, context);
  const Grid grid = Grid::picture(30, 20);
  const Unary unary = dice.unary(grid, 9, 50);
  GridCut cut;
  for (int round = 0; round < 4; ++round) {
    const Pairwise pairwise = dice.pairwise(grid, four, 2 + round);
    if (round % 2 == 1) {
      TestContext cancelled;
      cancelled.cancel();
      EXPECT_THROW(cut.solve(unary, pairwise, cancelled), Cancelled);
    }
    EXPECT_EQ(labelling_of(cut.solve(unary, pairwise, context)),
              Dinic(PlainEnergy(unary, pairwise)).solve());
  }
}

class MinCutNode : public testing::Test {
 protected:
  Mask run() {
    return context.run("min_cut", {{"unary", unary}, {"pairwise", pairwise}}).get<Mask>("mask");
  }

  testing::AssertionResult says(const std::string& part) {
    try {
      GridCut().solve(unary, pairwise, context);
    } catch (const Error& error) {
      const std::string message = error.what();
      return testing::AssertionResult(message.find(part) != std::string::npos) << message;
    }
    return testing::AssertionFailure() << "no error";
  }

  TestContext context;
  Dice dice{8, context};
  Grid grid = Grid::picture(21, 3);
  Unary unary = dice.unary(grid, 5, 1000);
  Pairwise pairwise = dice.pairwise(grid, eight, 2);
};

TEST_F(MinCutNode, GridSolverNamesThePixelOfABadCost) {
  on_every_simd_target([&] {
    for (const float bad : {NAN, -infinity}) {
      unary.at(20, 1, 1) = bad;
      EXPECT_TRUE(says(concat("the cost ", bad, " for label 1 at pixel 20,1.")));
    }
    unary.at(20, 1, 0) = unary.at(20, 1, 1) = infinity;
    EXPECT_TRUE(says("forbids both labels at pixel 20,1."));
  });
}

TEST_F(MinCutNode, GridSolverNamesThePixelOfABadWeightUnlessItsEdgeLeavesTheGrid) {
  on_every_simd_target([&] {
    for (const float bad : {NAN, infinity, -1.0F}) {
      pairwise = Dice(9, context).pairwise(grid, eight, 2);
      pairwise.at(20, 0, 0) = pairwise.at(5, 2, 1) = pairwise.at(0, 1, 3) = bad;
      EXPECT_EQ(labelling_of(run()), Dinic(PlainEnergy(unary, pairwise)).solve());
      context.drop_scratch();
      pairwise.at(20, 1, 3) = bad;
      EXPECT_TRUE(says(concat("the weight ", bad, " at pixel 20,1 for the offset -1,1.")));
    }
  });
}

TEST_F(MinCutNode, GridSolverRefusesTermsThatDoNotFit) {
  pairwise = dice.pairwise(grid, {{2, 0}}, 1);
  EXPECT_TRUE(says("offset 2,0, but a grid cut joins only adjacent pixels"));
  pairwise = dice.pairwise(Grid::picture(3, 21), four, 1);
  EXPECT_TRUE(says("'pairwise' is 3x21, but 'unary' is 21x3"));
  unary = Unary(grid, 3, context);
  EXPECT_TRUE(says("has costs for 3"));
}

TEST_F(MinCutNode, GivesAnEmptyMaskWhereNoPixelMayTakeLabel1) {
  for (const Grid& shape : {Grid::picture(0, 0), Grid::picture(4, 0), Grid::picture(9, 7)}) {
    unary = dice.unary(shape, 5, 1000);
    Dice::each_pixel(shape, [&](Index x, Index y) { unary.at(x, y, 1) = infinity; });
    pairwise = dice.pairwise(shape, eight, 2);
    EXPECT_EQ(labelling_of(run()), Labelling(shape.size(), false));
  }
}

}  // namespace
}  // namespace kerf::maxflow
