#include "nodes/maxflow/graph_cut.h"

#include <gtest/gtest.h>
#include <kerf/testing.h>

#include "nodes/maxflow/search_trees.h"
#include "tests/nodes/maxflow/dice.h"
#include "tests/nodes/maxflow/listed_cut.h"
#include "tests/nodes/maxflow/reference.h"

namespace kerf::maxflow {
namespace {

// Edges join nodes at most `span` apart, so that flow may have far to go.
PlainEnergy random_graph(Dice& dice, int nodes, int span) {
  PlainEnergy graph(dice.unary(Grid::table(nodes), dice.roll(1, 12), INT32_MAX),
                    dice.pairwise(Grid::table(nodes), {{nodes}}, 0));
  const int supplied_one_in = dice.roll(1, 2) == 1 ? 1 : dice.roll(2, 30);
  for (auto& costs : graph.costs) {
    const double gap = (costs[1] - costs[0]) * supplied_one_in;
    costs = {0, dice.roll(1, supplied_one_in) == 1 ? gap : 0};
  }
  const int most = dice.roll(1, 20);
  const bool has_hub = dice.roll(0, 1) == 1;
  for (int i = dice.roll(0, 5 * nodes); i > 0; --i) {
    const int from = has_hub && i % 3 == 0 ? 0 : dice.roll(0, nodes - 1);
    const int to = (from + dice.roll(1, from == 0 ? nodes : span)) % nodes;
    if (from == to) continue;
    graph.edges.push_back(
        {from, to, 1.0 * dice.roll(0, most), 1.0 * dice.roll(0, 1) * dice.roll(0, most)});
  }
  return graph;
}

TEST(GraphCut, FindsDinicsCutInEveryWidth) {
  TestContext context;
  Dice dice(1, context);
  for (int trial = 0; trial < 1500; ++trial) {
    const int nodes = dice.roll(1, trial % 10 == 0 ? 600 : 40);
    const PlainEnergy graph = random_graph(dice, nodes, dice.roll(1, 30));
    const Labelling expected = Dinic(graph).solve();
    ASSERT_EQ(cut_times<std::int64_t>(graph, 1, context), expected) << trial;
    const std::int64_t near_32_bits = dice.roll(1 << 23, 1 << 27);
    ASSERT_EQ(cut_times(graph, near_32_bits, context), expected) << trial;
    ASSERT_EQ(cut_times(graph, Int128{near_32_bits} << 70, context), expected) << trial;
  }
}

TEST(GraphCut, CarriesExcessesAlongShuffledStrips) {
  TestContext context;
  Dice dice(5, context);
  for (int trial = 0; trial < 100; ++trial) {
    constexpr int nodes = 401;
    const auto shuffled = [](int i) { return i * 173 % nodes; };
    PlainEnergy strip = random_graph(dice, nodes, 1);
    strip.edges.clear();
    for (int i = 0; i < nodes; ++i) {
      strip.costs[shuffled(i)] = {0, i % 200 == 0 ? -dice.roll(100, 300) : 1.0 * dice.roll(0, 2)};
      const int at = shuffled(i);
      for (int next = at + 1; next < std::min(at + 3, nodes); ++next) {
        strip.edges.push_back(
            {shuffled(at), shuffled(next), 1.0 * dice.roll(5, 60), 1.0 * dice.roll(5, 60)});
      }
    }
    ASSERT_EQ(cut_times<std::int64_t>(strip, 1, context), Dinic(strip).solve()) << trial;
  }
}

// Trees grow deep here, and thousands of nodes lose their way to a root at once.
PlainEnergy far_seeds_graph(Dice& dice, int kind) {
  const int width = dice.roll(2, 40);
  const Grid grid = Grid::picture(width, 2000 / width);
  const auto& offsets = kind % 2 == 0 ? four : eight;
  const int unit = kind % 5 < 2 ? 100 : 1;
  PlainEnergy graph(dice.unary(grid, 0, INT32_MAX), dice.pairwise(grid, offsets, kind % 7 * unit),
                    dice.pairwise(grid, offsets, kind % 5 * unit));
  for (PlainEnergy::Edge& edge : graph.edges) edge.along += kind % 3 * unit;
  for (int x = 0; x < width; ++x) {
    graph.costs[x][1] = dice.roll(0, 50 * unit);
    graph.costs[grid.size() - 1 - x][1] = -dice.roll(0, 50 * unit);
    graph.costs[dice.roll(0, grid.size() - 1)][1] = dice.roll(-kind % 4, kind % 4);
  }
  return graph;
}

TEST(GraphCut, FindsDinicsCutBetweenFarSeedsByEitherSearch) {
  TestContext context;
  Dice dice(6, context);
  int given_up = 0;
  for (int trial = 0; trial < 40; ++trial) {
    PlainEnergy graph = far_seeds_graph(dice, trial);
    given_up += !SearchTrees(graph_times<std::int64_t>(graph, 1, context), 8, context).solve();
    Labelling expected = Dinic(graph).solve();
    ASSERT_EQ(cut_times<std::int64_t>(graph, 1, context), expected) << trial;
    ASSERT_EQ(cut_times(graph, Int128{1} << 70, context), expected) << trial;

    // So many nodes with a supply leave it all to the incremental search.
    graph.costs.resize(2 * graph.costs.size(), {0, 1});
    expected.resize(graph.costs.size(), false);
    ASSERT_EQ(cut_times<std::int64_t>(graph, 1, context), expected) << trial;
  }
  EXPECT_TRUE(given_up > 0 && given_up < 40) << given_up;
}

TEST(GraphCut, FlowsBetweenFarSeedsFillTheCutAndPartExcessesFromDeficits) {
  TestContext context;
  Dice dice(6, context);
  for (int trial = 0; trial < 40; ++trial) {
    const auto graph = graph_times<std::int64_t>(far_seeds_graph(dice, trial), 1, context);
    std::vector<std::int64_t> flows(graph.edges.size());
    const Buffer<bool> sink_side = cut_graph(graph, context, flows.data());
    std::vector<std::int64_t> excess(graph.supply.begin(), graph.supply.end());
    for (Index e = 0; e < graph.edges.size(); ++e) {
      const auto [from, to, forward, backward] = graph.edges[e];
      const bool crosses = sink_side[from] != sink_side[to];
      ASSERT_TRUE(flows[e] >= -backward && flows[e] <= forward) << trial;
      ASSERT_TRUE(!crosses || flows[e] == (sink_side[to] ? forward : -backward)) << trial;
      excess[from] -= flows[e];
      excess[to] += flows[e];
    }
    for (Index v = 0; v < sink_side.size(); ++v) {
      ASSERT_GE(sink_side[v] ? -excess[v] : excess[v], 0) << trial;
    }
  }
}

}  // namespace
}  // namespace kerf::maxflow
