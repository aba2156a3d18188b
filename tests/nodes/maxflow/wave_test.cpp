// Flow that goes far through strips and winding corridors.
#include "nodes/maxflow/wave.h"

#include <gtest/gtest.h>
#include <kerf/testing.h>

#include "nodes/maxflow/corridors.h"
#include "nodes/maxflow/grid_cut.h"
#include "nodes/maxflow/quantize.h"
#include "tests/nodes/maxflow/dice.h"
#include "tests/nodes/maxflow/listed_cut.h"
#include "tests/nodes/maxflow/reference.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::maxflow {
namespace {

// Weights from `least` to `most`. Unless `breadth` is 0, walls with a gap at alternate ends leave a
// corridor of so many rows.
Pairwise corridor(const Grid& grid, const std::vector<Offset>& offsets, int breadth, int least,
                  int most, Dice& dice) {
  const auto is_wall = [&](Index x, Index y) {
    if (breadth == 0 || y % (breadth + 1) != breadth || y + 1 >= grid.height()) return false;
    return (y / (breadth + 1) % 2 == 0 ? grid.width() - 1 - x : x) >= breadth;
  };
  Pairwise made = dice.pairwise(grid, offsets, most - least);
  for (int k = 0; k < made.channels(); ++k) {
    Dice::each_pixel(grid, [&](Index x, Index row) {
      const Index y = row % grid.height();
      const bool closed = is_wall(x, y) || is_wall(x + offsets[k].x, y + offsets[k].y);
      made.at(x, row, k) = closed ? 0 : made.at(x, row, k) + least;
    });
  }
  return made;
}

// Seeds at the first and last two pixels, `slope` at the rest, and some small costs at random.
Unary far_seeds(const Grid& grid, int slope, int specks, Dice& dice) {
  Unary made = dice.unary(grid, 0, INT32_MAX);
  const auto cost = [&](Index p) -> float& {
    return made.at(p % grid.width(), p / grid.width(), 1);
  };
  for (Index p = 0; p < grid.size(); ++p) cost(p) = slope;
  for (int i = 0; i < specks; ++i) cost(dice.roll(0, grid.size() - 1)) = dice.roll(-9, 9);
  for (const Index p : {0, 1}) {
    cost(p) = 100000;
    cost(grid.size() - 1 - p) = -100000;
  }
  return made;
}

struct ThinLayout {
  Grid grid;
  std::vector<Offset> offsets;
  int breadth;
};

std::vector<ThinLayout> thin_layouts() {
  return {{Grid::picture(33, 31), four, 1},         {Grid::picture(32, 29), eight, 1},
          {Grid::picture(40, 23), eight, 3},        {Grid::volume(20, 15, 3), six, 1},
          {Grid::volume(18, 11, 3), twenty_six, 2}, {Grid::picture(300, 4), four, 0},
          {Grid::picture(3, 300), eight, 0},        {Grid::picture(8, 101), four, 1},
          {Grid::volume(150, 2, 4), six, 0},        {Grid::volume(2, 150, 3), six, 0},
          {Grid::volume(3, 2, 140), twenty_six, 0}};
}

TEST(Wave, AloneFindsDinicsCutBetweenSeeds) {
  TestContext context;
  Dice dice(1, context);
  for (const auto& [grid, offsets, breadth] : thin_layouts()) {
    for (const int least : {1, 10, 20}) {
      SCOPED_TRACE(concat(grid.size_text(), " with weights from ", least));
      const Capacities capacities{corridor(grid, offsets, breadth, least, 20, dice),
                                  corridor(grid, offsets, breadth, least, 20, dice)};
      const Unary unary = far_seeds(grid, 0, 0, dice);
      const bool uniform = least == 20 && breadth == 0;
      AnyNetwork network = Network<std::int32_t>(
          {Window::of(grid), stencil_for(offsets), false, uniform}, 1, context);
      load_terms(network, unary, &capacities, context);
      ASSERT_TRUE(send_wave(network, context));
      EXPECT_EQ(labelling_of(mask_of(network, grid, context)),
                Dinic(PlainEnergy(unary, capacities.along, capacities.against)).solve());
    }
  }
}

TEST(Wave, GridEqualsDinicWithSpecksAndSlopesFromColdAndWarm) {
  TestContext context;
  Dice dice(2, context);
  for (const auto& [grid, offsets, breadth] : thin_layouts()) {
    const Pairwise pairwise = corridor(grid, offsets, breadth, 30, 300, dice);
    std::vector<std::pair<Unary, Labelling>> series;
    for (int round = 0; round < 6; ++round) {
      Unary unary = far_seeds(grid, round < 4 ? 0 : 2 * round - 9, 4 * round * round, dice);
      if (round == 2) dice.box_in(unary);
      series.emplace_back(unary, Dinic(PlainEnergy(unary, pairwise)).solve());
    }
    on_every_simd_target([&] {
      GridCut kept;
      for (const auto& [unary, expected] : series) {
        SCOPED_TRACE(unary.grid().size_text());
        EXPECT_EQ(labelling_of(kept.solve(unary, pairwise, context)), expected);
        EXPECT_EQ(labelling_of(GridCut().solve(unary, pairwise, context)), expected);
      }
    });
  }
}

TEST(Wave, BothSolversEqualDinicWithDirectedCapacitiesIn32And64Bits) {
  TestContext context;
  Dice dice(3, context);
  for (const auto& [grid, offsets, breadth] : thin_layouts()) {
    for (const int specks : {0, 10, 100}) {
      SCOPED_TRACE(concat(grid.size_text(), " with ", specks, " specks"));
      const int most = specks == 10 ? 1 << 24 : 30;
      const Capacities capacities{corridor(grid, offsets, breadth, 2, 20, dice),
                                  corridor(grid, offsets, breadth, 0, most, dice)};
      const Unary unary = far_seeds(grid, 0, specks, dice);
      const PlainEnergy plain(unary, capacities.along, capacities.against);
      const Labelling expected = Dinic(plain).solve();
      EXPECT_EQ(labelling_of(cut_grid(unary, capacities, context)), expected);
      EXPECT_EQ(cut_times<std::int64_t>(plain, 1 << 12, context), expected);
    }
  }
}

TEST(Corridors, AreToldFromBroaderOnesAndCutAsDinicDoesIn32And64Bits) {
  TestContext context;
  Dice dice(4, context);
  for (const auto& [grid, offsets, breadth] : thin_layouts()) {
    SCOPED_TRACE(grid.size_text());
    const Capacities capacities{corridor(grid, offsets, breadth, 1, 40, dice),
                                corridor(grid, offsets, breadth, 0, 40, dice)};
    const Unary unary = dice.unary(grid, 9, 200);
    const Labelling expected =
        Dinic(PlainEnergy(unary, capacities.along, capacities.against)).solve();
    const NetworkLayout layout{Window::of(grid), stencil_for(offsets)};
    for (AnyNetwork network : {AnyNetwork(Network<std::int32_t>(layout, 1, context)),
                               AnyNetwork(Network<std::int64_t>(layout, 0x1p50, context))}) {
      load_terms(network, unary, &capacities, context);
      if (breadth != 1 || grid.width() > 8) {
        EXPECT_EQ(is_mostly_corridors(network), breadth == 1 && grid.depth() == 1);
      }
      cut_as_list(network, context);
      EXPECT_EQ(labelling_of(mask_of(network, grid, context)), expected);
    }
  }
}

TEST(Corridors, GridEqualsDinicWithNoiseFromColdAndWarm) {
  TestContext context;
  Dice dice(5, context);
  const Grid grid = Grid::picture(47, 41);
  for (const auto& offsets : {four, eight}) {
    const Pairwise pairwise = corridor(grid, offsets, 1, 40, 80, dice);
    GridCut kept;
    for (int round = 0; round < 8; ++round) {
      const Unary unary = dice.unary(grid, 2 + 2 * round, 500);
      EXPECT_EQ(labelling_of(kept.solve(unary, pairwise, context)),
                Dinic(PlainEnergy(unary, pairwise)).solve());
    }
  }
}

}  // namespace
}  // namespace kerf::maxflow
