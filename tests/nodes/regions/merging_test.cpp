// The region graph and merging, each against a plain version.
#include <kerf/region_graph.h>

#include <map>
#include <numeric>

#include "nodes/regions/graph/hierarchy.h"
#include "tests/nodes/random_features.h"

namespace kerf::regions {
namespace {

using Numbers = std::vector<int>;

Numbers numbers_in(const Labels& labels) { return labels.data().to_vector<int>(); }

struct GraphScene {
  explicit GraphScene(const Grid& grid)
      : labels(
            filled<Labels>(grid, 1, context,
                           [](Index x, Index row, int) { return (x / 4 * 3 + row / 3 * 2) % 7; })),
        features(random_planes(grid, 2, context)),
        words(random_planes<Labels>(grid, 1, context, 5)),
        cue(random_planes(grid, 3, context, 2)) {}

  std::vector<TestContext::Input> inputs() const {
    return {{"labels", labels},
            {"features", features},
            {"words", std::vector{words}},
            {"cues", std::vector{cue}}};
  }
  RegionGraph graph() { return context.run("graph", inputs()).get<RegionGraph>("graph"); }

  TestContext context;
  Labels labels;
  Features features;
  Labels words;
  Features cue;
};

TEST(RegionGraph, HoldsTheSumsOverPixelsAndFaces) {
  GraphScene scene(Grid({3, 8, 21}, {2, 1, 0.5}));
  const RegionGraph graph = scene.graph();
  const Labels& labels = graph.labels;
  std::map<int, std::array<double, 4>> regions;
  std::map<std::pair<int, int>, std::array<double, 2>> boundaries;
  for_pixels(labels.grid(), [&](Index x, Index row) {
    const int a = labels.at(x, row);
    ASSERT_EQ(a == 0, scene.labels.at(x, row) == 0);
    if (a == 0) return;
    auto& [area, sum_y, sum_feature, word_3] = regions[a - 1];
    area += 1;
    sum_y += row % 8;
    sum_feature += scene.features.at(x, row, 1);
    word_3 += scene.words.at(x, row) == 3 ? 1 : 0;
    const auto meet = [&](Index other_x, Index other_row, double face) {
      const int b = labels.at(other_x, other_row);
      if (b == 0 || b == a) return;
      auto& [length, cue] = boundaries[{std::min(a, b) - 1, std::max(a, b) - 1}];
      length += face;
      cue += face * (scene.cue.at(x, row, 2) + scene.cue.at(other_x, other_row, 2)) / 2;
    };
    if (x > 0) meet(x - 1, row, 8);
    if (row % 8 > 0) meet(x, row - 1, 4);
    if (row >= 8) meet(x, row - 8, 2);
  });

  ASSERT_EQ(graph.regions(), std::ssize(regions));
  for (const auto& [i, sums] : regions) {
    EXPECT_EQ(graph.area(i), sums[0]);
    EXPECT_NEAR(graph.centroids[i][1], sums[1] / sums[0], 1e-9);
    EXPECT_NEAR(graph.means[i][1], sums[2] / sums[0], 1e-3);
    EXPECT_NEAR(graph.histograms[i][3], sums[3] / sums[0], 1e-9);
  }
  ASSERT_EQ(graph.boundaries(), std::ssize(boundaries));
  for (Index e = 0; e < graph.boundaries(); ++e) {
    const auto [length, cue] = boundaries.at(graph.ends(e));
    EXPECT_EQ(graph.length(e), length);
    EXPECT_NEAR(graph.cues[e][2], cue / length, 1e-6);
  }
}

TEST(RegionGraph, ReadsCoarserMapsAndWritesTables) {
  TestContext context;
  const Labels labels(context.planes<int>({{5, 5, 9, 9}, {5, 5, 9, 9}}), context);
  const Labels words(context.planes<int>({{1, 0}}), context);
  const Field cue = context.planes<float>({{2, 4}});
  const auto found = context.run(
      "graph",
      {{"labels", labels}, {"words", std::vector{words, words}}, {"cues", std::vector{cue}}});
  const auto column = [&](const char* table, const char* name) {
    return Array(found.record[table][name]).to_vector<double>();
  };
  EXPECT_EQ(column("regions", "x"), (std::vector{0.5, 2.5}));
  EXPECT_EQ(column("regions", "word_3"), (std::vector{0.5, 0.0}));
  EXPECT_EQ(column("boundaries", "b"), std::vector{2.0});
  EXPECT_EQ(column("boundaries", "length"), std::vector{2.0});
  EXPECT_EQ(column("boundaries", "cue_0"), std::vector{3.0});
}

TEST(RegionGraph, RefusesWhatItCannotUse) {
  GraphScene scene(Grid::picture(40, 12));
  const RegionGraph graph = scene.graph();
  const auto tall = random_planes<Labels>(Grid::picture(12, 40), 1, scene.context);
  expect_refusal("graph", {{"labels", scene.labels}, {"words", std::vector{tall}}},
                 "'words' is 12x40");
  expect_refusal("merge", {{"graph", graph}, {"cue_weights", std::vector{1.0}}}, "has 3 cues");
  expect_refusal("merge",
                 {{"graph", scene.context.run("graph", {{"labels", tall}}).record["graph"]}},
                 "nothing to compare");
  RegionGraph broken = scene.graph();
  broken.edges[0][1] = broken.regions();
  expect_refusal("merge", {{"graph", broken}}, "boundary 0");
  scene.cue.at(8, 1) = -1;
  expect_refusal("graph", scene.inputs(), "pixel 8,1");
}

// The cheapest pair of groups, with everything summed afresh from the graph.
std::tuple<double, int, int> cheapest_pair(const RegionGraph& graph, const Numbers& group) {
  using Sums = std::array<double, 8>;
  std::map<int, Sums> groups;                   // Area, 2 features and 5 words.
  std::map<std::pair<int, int>, Sums> borders;  // Length and 3 cues.
  std::map<int, double> outlines;
  double total = 0;
  for (int i = 0; i < graph.regions(); ++i) {
    total += graph.area(i);
    groups[group[i]][0] += graph.area(i);
    for (int c = 0; c < 7; ++c) {
      groups[group[i]][1 + c] +=
          graph.area(i) * (c < 2 ? graph.means[i][c] : graph.histograms[i][c - 2]);
    }
  }
  for (int e = 0; e < graph.boundaries(); ++e) {
    const auto [a, b] = std::minmax(group[graph.ends(e).first], group[graph.ends(e).second]);
    if (a == b) continue;
    for (const int end : {a, b}) outlines[end] += graph.length(e);
    borders[{a, b}][0] += graph.length(e);
    for (int c = 0; c < 3; ++c) borders[{a, b}][1 + c] += graph.length(e) * graph.cues[e][c];
  }
  std::tuple best(HUGE_VAL, 0, 0);
  for (const auto& [pair, border] : borders) {
    const Sums& a = groups[pair.first];
    const Sums& b = groups[pair.second];
    double overlap = 0;
    for (int c = 3; c < 8; ++c) overlap += std::sqrt(a[c] / a[0] * b[c] / b[0]);
    double product =
        std::sqrt(1 + std::hypot(a[1] / a[0] - b[1] / b[0], a[2] / a[0] - b[2] / b[0])) *
        (1 + 30 * (1 - overlap));
    for (int c = 1; c < 4; ++c) product *= std::pow(1 + border[c] / border[0], c);
    const double cost =
        (product - 1) * std::pow(a[0] * b[0] / (a[0] + b[0]) / total, 0.4) *
        std::pow(std::min(outlines[pair.first], outlines[pair.second]) / border[0], 0.3);
    best = std::min(best, {cost, pair.first, pair.second});
  }
  return best;
}

TEST(Merging, TakesTheCheapestPairEachTime) {
  GraphScene scene(Grid::picture(33, 24));
  const RegionGraph graph = scene.graph();
  const Hierarchy tree = merge_regions(graph, {{0.5, 1, {1, 2, 3}}, 0.4, 0.3}, scene.context);
  Numbers group(graph.regions());
  std::iota(group.begin(), group.end(), 0);
  ASSERT_GT(tree.merges.size(), 40U);
  double height = 0;
  for (std::size_t i = 0; i < tree.merges.size(); ++i) {
    const auto [cost, a, b] = cheapest_pair(graph, group);
    height = std::max(height, cost);
    std::replace(group.begin(), group.end(), b, a);
    ASSERT_NEAR(tree.merges[i].height, height, 1e-5 * height);
    ASSERT_EQ(tree.cut(0, graph.regions() - i - 1, scene.context), group);
  }
  EXPECT_EQ(std::get<0>(cheapest_pair(graph, group)), HUGE_VAL);
}

TEST(Merging, LeavesTheBoundariesThatAreStrongerThanTheThreshold) {
  GraphScene scene(threaded_grid());
  const RegionGraph graph = scene.graph();
  expect_same_at_any_thread_count("graph", scene.inputs());
  for (const float threshold : {3.0F, 6.0F}) {
    const auto found = scene.context.run("merge", {{"graph", graph}, {"threshold", threshold}});
    const auto labels = found.get<Labels>("labels");
    const Planes<float> strength(found.get<Image>("strength"), scene.context);
    EXPECT_GT(found.get<Index>("count"), 1);
    EXPECT_LT(found.get<Index>("count"), graph.regions());
    for_pixels(Grid::picture(300, 199), [&](Index x, Index y) {
      const auto differs = [&](int other) { return other != 0 && other != labels.at(x, y); };
      const bool on_boundary = differs(labels.at(x + 1, y)) || differs(labels.at(x, y + 1));
      ASSERT_EQ(strength.at(x, y) > threshold, labels.at(x, y) != 0 && on_boundary);
    });
  }
}

TEST(Merging, LetsABackgroundSwallowMoreThan65535Islands) {
  TestContext context;
  const Grid grid = Grid::picture(531, 531);
  const auto labels =
      filled<Labels>(grid, 1, context, [](Index x, Index y, int) { return 1 + x % 2 * (y % 2); });
  auto features = random_planes(grid, 1, context);
  features.at(101, 201) = 1e6;
  const auto graph =
      context.run("graph", {{"labels", labels}, {"features", features}}).get<RegionGraph>("graph");
  EXPECT_EQ(graph.regions(), 265 * 265 + 1);
  const Numbers merged =
      numbers_in(context.run("merge", {{"graph", graph}, {"count", 2}}).get<Labels>("labels"));
  EXPECT_EQ(std::count(merged.begin(), merged.end(), 2), 1);
  EXPECT_EQ(merged[201 * 531 + 101], 2);
}

}  // namespace
}  // namespace kerf::regions
