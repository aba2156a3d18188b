// On graphs of square tiles, whose cues can be worked out by hand or by plain loops.
#include "nodes/saliency/box_cues.h"
#include "nodes/saliency/extent.h"
#include "nodes/saliency/groups.h"
#include "nodes/saliency/likeness.h"
#include "nodes/saliency/looks.h"
#include "nodes/saliency/spreading.h"
#include "tests/nodes/random_features.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::saliency {
namespace {

constexpr int tile = 10;

// `side` by `side` tiles in the order of the scan, with five random means each.
RegionGraph tiles(int side, Context& context) {
  const Index n = Index{side} * side;
  const Index boundaries = Index{2} * side * (side - 1);
  const Grid grid = Grid::picture(Index{side} * tile, Index{side} * tile);
  RegionGraph graph{
      filled<Labels>(grid, 1, context,
                     [&](Index x, Index y, int) { return y / tile * side + x / tile + 1; }),
      {n, 1, context},
      {n, 3, context},
      {n, 5, context},
      {n, 0, context},
      {boundaries, 2, context},
      {boundaries, 1, context},
      {boundaries, 0, context}};
  Random random(side);
  Index e = 0;
  const auto join = [&](int a, int b) {
    graph.edges[e][0] = a;
    graph.edges[e][1] = b;
    graph.lengths[e++][0] = tile;
  };
  for (int i = 0; i < n; ++i) {
    const auto [row, column] = std::div(i, side);
    graph.areas[i][0] = tile * tile;
    graph.centroids[i][0] = column * tile + 4.5;
    graph.centroids[i][1] = row * tile + 4.5;
    for (double& mean : graph.means[i]) mean = 100 * random.uniform();
    if (column + 1 < side) join(i, i + 1);
    if (row + 1 < side) join(i, i + side);
  }
  return graph;
}

TEST(Likeness, EqualsThePlainSumOverAllOtherRegions) {
  TestContext context(2);
  const RegionGraph graph = tiles(13, context);
  const Features looks = random_planes(Grid::table(169), 4, context, 3);
  const Features chance = random_planes(Grid::table(169), 1, context, 1);
  on_every_simd_target([&] {
    const Features ratio = likeness(graph, looks, chance, 1e-3, context);
    const Features typical = typicality(graph, looks, chance, 0.1, context);
    for (Index i = 0; i < 169; ++i) {
      std::array sums{1e-3, 1e-3};
      double total = 0;
      for (Index j = 0; j < 169; ++j) {
        double far = 1;
        for (int c = 0; c < 4; ++c) far += std::pow(looks.at(i, 0, c) - looks.at(j, 0, c), 2);
        const double weight = j == i ? 0 : 1 / (169 * far * far);
        sums[0] += weight * (1 - chance.at(j, 0));
        sums[1] += weight * chance.at(j, 0);
        total += chance.at(j, 0) / 169;
      }
      ASSERT_NEAR(ratio.at(i, 0), std::log(sums[1] / sums[0]), 1e-4);
      ASSERT_NEAR(typical.at(i, 0), std::log(1 + 10 * (sums[1] - 1e-3) / total), 1e-4);
    }
  });
}

TEST(Spread, LeavesNoSlopeInItsObjectiveEvenAfterTheWallsChange) {
  TestContext context;
  const RegionGraph graph = tiles(6, context);
  const Features cues = random_planes(Grid::table(36), 2, context, 10);
  for (const double highest : {3.0, 3.0, 1.0}) {
    const Features walls = random_planes(Grid::table(60), 1, context, highest);
    const Features even = spread(graph, walls, cues, {4, 0.5}, context);
    for (int c = 0; c < 2; ++c) {
      std::vector<double> slopes(36);
      for (Index e = 0; e < 60; ++e) {
        const auto [a, b] = graph.ends(e);
        const double pull =
            4 * (even.at(a, 0, c) - even.at(b, 0, c)) / (0.5 + std::exp(walls.at(e, 0)));
        slopes[a] += pull;
        slopes[b] -= pull;
      }
      for (Index i = 0; i < 36; ++i) {
        ASSERT_NEAR(slopes[i], cues.at(i, 0, c) - even.at(i, 0, c), 1e-4);
      }
    }
  }
}

TEST(Looks, MakeTheDifferencesOfNeighboursUncorrelatedAndOfUnitSize) {
  TestContext context;
  const RegionGraph graph = tiles(8, context);
  const Features color = looks_of(graph, context).color;
  for (int c = 0; c < 5; ++c) {
    for (int d = 0; d <= c; ++d) {
      double sum = 0;
      for (Index e = 0; e < graph.boundaries(); ++e) {
        const auto [a, b] = graph.ends(e);
        sum += (color.at(a, 0, c) - color.at(b, 0, c)) * (color.at(a, 0, d) - color.at(b, 0, d));
      }
      EXPECT_NEAR(sum / graph.boundaries(), c == d ? 1 : 0, 0.02);
    }
  }
}

TEST(BoxCues, FindTheLowestPassToTheOutsideOrToTheBorder) {
  TestContext context;
  const RegionGraph graph = tiles(5, context);
  // Walls of 9, but for a path from the middle to the right edge, and one to the left.
  std::vector<double> heights(40, 9);
  for (Index e = 0; e < 40; ++e) {
    const auto [a, b] = graph.ends(e);
    if (a >= 10 && b <= 14) heights[e] = std::array{1, 2, 3, 5}[a - 10];
  }
  const BoxCues found = box_cues(graph, heights, {{0, 10, 0}, {44, 40, 1}}, context);
  EXPECT_FLOAT_EQ(found.inside.at(14, 0), 0.4F);
  EXPECT_FLOAT_EQ(found.cues.at(12, 0, 3), std::log(3.0F));
  EXPECT_FLOAT_EQ(found.cues.at(7, 0, 3), std::log(10.0F));
  EXPECT_EQ(found.beyond.at(10, 0) - found.beyond.at(11, 0), 1);
  EXPECT_FLOAT_EQ(found.cues.at(10, 0, 7), 1);
  EXPECT_FLOAT_EQ(found.cues.at(11, 0, 7), 0);
  EXPECT_FLOAT_EQ(found.cues.at(11, 0, 9), 1.0F / 16);
  EXPECT_GT(found.cues.at(12, 0, 0), found.cues.at(13, 0, 0));
}

TEST(ExtentCues, TellWhereTheObjectFallsShortOfTheBox) {
  TestContext context;
  const RegionGraph graph = tiles(4, context);
  const auto chance = filled<Features>(Grid::table(16), 1, context,
                                       [](Index i, Index, int) { return i == 0 || i == 5; });
  const Features cues = extent_of(graph, chance, {{}, {40, 40, 1}}, context).cues;
  for (Index i = 0; i < 16; ++i) {
    EXPECT_EQ(cues.at(i, 0) > 0, i % 4 < 2 && i < 8);
    EXPECT_NEAR(cues.at(i, 0, 1), std::log(0.135), 1e-6);
  }
}

TEST(ExtentCues, TellOnWhichSidesOfARegionTheObjectLies) {
  TestContext context;
  const RegionGraph graph = tiles(4, context);
  // To the left of tile 6, to its right, above it and below it.
  std::array<float, 16> given{};
  given[4] = 0.8F;
  given[7] = 0.4F;
  given[2] = 0.2F;
  given[14] = 0.6F;
  const auto chance =
      filled<Features>(Grid::table(16), 1, context, [&](Index i, Index, int) { return given[i]; });
  const Features around = extent_of(graph, chance, {{}, {40, 40, 1}}, context).around;
  const std::array expected{0.4, 0.8, 0.2, 0.6, 0.2, 0.3};
  for (int c = 0; c < 6; ++c) EXPECT_NEAR(around.at(6, 0, c), expected[c], 1e-6) << c;
}

TEST(GroupCues, DescribeWhatTheLowestBoundariesJoin) {
  TestContext context;
  const RegionGraph graph = tiles(4, context);
  // Each row is joined first, then the upper three.
  std::vector<double> heights;
  for (Index e = 0; e < graph.boundaries(); ++e) {
    const auto [a, b] = graph.ends(e);
    heights.push_back(b == a + 1 ? 1 : b < 12 ? 2 : 3);
  }
  const auto marked =
      filled<Features>(Grid::table(16), 1, context, [](Index i, Index, int) { return i == 0; });
  const Features cues = group_cues(graph, heights, marked, std::array{99, 4, 3}, context);
  const std::array sizes{1.0, 4.0, 12.0};
  for (int level = 0; level < 3; ++level) {
    EXPECT_NEAR(cues.at(0, 0, 2 * level), std::sqrt(1 / sizes[level]), 1e-6);
    EXPECT_NEAR(cues.at(5, 0, 2 * level + 1), std::log(sizes[level] / 16), 1e-6);
    EXPECT_EQ(cues.at(15, 0, 2 * level), 0);
  }
}

TEST(Neighbours, CountByTheLengthOfTheirBoundary) {
  TestContext context;
  RegionGraph graph = tiles(2, context);
  graph.lengths[0][0] = 3 * tile;
  const Features cues = random_planes(Grid::table(4), 2, context, 10);
  EXPECT_NEAR(neighbour_means(graph, cues, context).at(0, 0, 1),
              0.75 * cues.at(1, 0, 1) + 0.25 * cues.at(2, 0, 1), 1e-5);
  EXPECT_NEAR(raggedness(graph, context).at(0, 0), std::log(4), 1e-6);
}

TEST(Network, AddsAnAbsoluteValueWithTwoUnits) {
  TestContext context(2);
  const Features cues = random_planes(Grid::table(50), 2, context, 10);
  const std::vector<double> weights{2, 1, -1, 0, -1, 1, 5, 1, -1};
  const Features score = weigh_in_units(std::array{cues}, weights, std::array{3.0, 3.0}, context);
  for (Index i = 0; i < 50; ++i) {
    const float a = cues.at(i, 0, 0);
    EXPECT_NEAR(score.at(i, 0), 2 * a + 5 + 3 * std::abs(a - cues.at(i, 0, 1) + 1), 1e-4);
  }
}

TEST(Cues, AreRefusedUnlessTheySuitTheGraphAndTheirWeights) {
  TestContext context;
  const RegionGraph graph = tiles(3, context);
  const Features cues = random_planes(Grid::table(8), 2, context);
  expect_refusal("paint", {{"graph", graph}, {"cues", cues}}, "each of the graph's 9 regions");
  expect_refusal("box_cues", {{"graph", graph}, {"heights", Array::of(std::vector{1.0})}},
                 "12 boundaries");
  expect_refusal("weigh", {{"terms", std::vector{cues}}, {"weights", std::vector{1.0}}},
                 "the terms have 2 channels");
  expect_refusal(
      "network",
      {{"terms", std::vector{cues}}, {"weights", std::vector{1.0}}, {"units", std::vector{1.0}}},
      "3 rows of 2");
}

}  // namespace
}  // namespace kerf::saliency
