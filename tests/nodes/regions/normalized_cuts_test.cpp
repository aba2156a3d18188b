#include "nodes/regions/graph/normalized_cuts.h"

#include <numeric>
#include <set>

#include "nodes/regions/graph/spectrum.h"
#include "tests/nodes/random_features.h"

namespace kerf::regions {
namespace {

class NormalizedCuts : public testing::Test {
 protected:
  void SetUp() override {
    try {
      require_spectra();
    } catch (const Error& error) {
      GTEST_SKIP() << error.what();
    }
  }

  Labels cut(const Features& image, const Mask& mask, std::vector<TestContext::Input> inputs) {
    const Value pixels = context.run("pixels", {{"like", image}, {"mask", mask}}).record["labels"];
    inputs.emplace_back(
        "graph", context.run("graph", {{"labels", pixels}, {"features", image}}).record["graph"]);
    return context.run("normalized_cuts", inputs).get<Labels>("labels");
  }

  TestContext context;
};

// A chain with random shortcuts. Node i is in block i % blocks, and links between blocks are weak.
Affinities planted_graph(int size, int blocks, std::uint64_t seed) {
  Random random(seed);
  Affinities graph{Groups(size), {}};
  std::iota(graph.names.begin(), graph.names.end(), 0);
  for (int a = 0; a < size; ++a) {
    for (int b = a + 1; b < size; ++b) {
      if (b != a + 1 && b != a + blocks && random.below(3) > 0) continue;
      graph.links.push_back({a, b, (0.5 + random.uniform()) * ((b - a) % blocks == 0 ? 1 : 1e-3)});
    }
  }
  return graph;
}

// Jacobi's rotations on the whole of  I - D^-1/2 W D^-1/2.
std::vector<Eigenpair> dense_eigenpairs(const Affinities& graph) {
  const int n = graph.size();
  const std::vector<double> degrees = graph.degrees();
  std::vector<std::vector<double>> matrix(n, std::vector<double>(n));
  std::vector<Eigenpair> pairs(n, {0, std::vector<double>(n)});
  for (int i = 0; i < n; ++i) {
    matrix[i][i] = 1;
    pairs[i].vector[i] = 1 / std::sqrt(degrees[i]);
  }
  for (const auto& [a, b, weight] : graph.links) {
    matrix[a][b] = matrix[b][a] = -weight / std::sqrt(degrees[a] * degrees[b]);
  }
  for (int step = 0; step < 12 * n * n; ++step) {
    const int p = step / n % n;
    const int q = step % n;
    if (p >= q || matrix[p][q] == 0) continue;
    const double angle = std::atan(2 * matrix[p][q] / (matrix[q][q] - matrix[p][p])) / 2;
    const auto rotate = [c = std::cos(angle), s = std::sin(angle)](double& x, double& y) {
      y = s * std::exchange(x, c * x - s * y) + c * y;
    };
    for (int i = 0; i < n; ++i) rotate(matrix[i][p], matrix[i][q]);
    for (int i = 0; i < n; ++i) rotate(matrix[p][i], matrix[q][i]);
    for (int i = 0; i < n; ++i) rotate(pairs[p].vector[i], pairs[q].vector[i]);
  }
  for (int i = 0; i < n; ++i) pairs[i].value = matrix[i][i];
  std::sort(pairs.begin(), pairs.end(),
            [](const auto& a, const auto& b) { return a.value < b.value; });
  return pairs;
}

TEST_F(NormalizedCuts, EigenvectorsMatchADenseSolvers) {
  for (const int size : {2, 3, 4, 5, 7, 10, 11, 19, 60}) {
    const Affinities graph = planted_graph(size, 1 + size % 4, size);
    const std::vector<Eigenpair> dense = dense_eigenpairs(graph);
    for (const int count : {1, std::min(size - 1, 6)}) {
      const std::vector<Eigenpair> found = lowest_eigenpairs(graph, count, context);
      for (int i = 0; i < count; ++i) {
        SCOPED_TRACE(concat("eigenvector ", i, " of ", size));
        const auto& [value, vector] = dense[i + 1];
        EXPECT_NEAR(found[i].value, value, 1e-7);
        const double sign = std::copysign(
            1, std::inner_product(vector.begin(), vector.end(), found[i].vector.begin(), 0.0));
        for (int node = 0; node < size; ++node) {
          EXPECT_NEAR(sign * found[i].vector[node], vector[node], 1e-5);
        }
      }
    }
  }
}

TEST_F(NormalizedCuts, BothMethodsRecoverPlantedBlocks) {
  const Affinities graph = planted_graph(80, 5, 1);
  Groups blocks;
  for (int node = 0; node < 80; ++node) blocks.push_back(node % 5);
  EXPECT_EQ(recursive_cuts(graph, 0.05, 80, context), blocks);
  EXPECT_EQ(recursive_cuts(graph, 2, 5, context), blocks);
  EXPECT_EQ(k_way_cut(graph, 5, 0, context), blocks);
}

// Stars, complete graphs and rings have repeated eigenvalues, at which Lanczos iteration stalls.
TEST_F(NormalizedCuts, GivesConnectedGroupsOnSymmetricGraphs) {
  for (int trial = 0; trial < 3 * 14; ++trial) {
    const int size = 1 + trial / 3;
    Affinities graph{planted_graph(size, 1, 0).names, {}};
    for (int i = 0; i < size * size; ++i) {
      const int a = i / size;
      const int b = i % size;
      const std::array linked{a == 0, true, b == a + 1 || b == a + size - 1};
      if (a < b && linked[trial % 3]) graph.links.push_back({a, b, 1});
    }
    for (const int count : {2, 4, 20}) {
      SCOPED_TRACE(concat("trial ", trial, ", count ", count));
      const Groups halved = recursive_cuts(graph, 2.1, count, context);
      const Groups at_once = k_way_cut(graph, count, 0, context);
      EXPECT_EQ(connected_groups(graph, halved, context), halved);
      EXPECT_EQ(connected_groups(graph, at_once, context), at_once);
      EXPECT_EQ(std::set(halved.begin(), halved.end()).size(), std::min(size, count));
      EXPECT_LE(std::set(at_once.begin(), at_once.end()).size(), count);
    }
  }
}

// A gap in the mask leaves two parts: a flat one, and one of two shades.
TEST_F(NormalizedCuts, KeepsUnlinkedPartsApartAndFlatOnesWhole) {
  const Grid grid = Grid::picture(30, 12);
  const auto mask = filled<Mask>(grid, 1, context, [](Index x, Index, int) { return x != 15; });
  const auto image =
      filled<Features>(grid, 1, context, [](Index x, Index, int) { return x > 20 ? 200 : 0; });
  for (const char* method : {"recursive", "k-way"}) {
    for (const int count : {1, 3, 6}) {
      const Labels labels = cut(image, mask, {{"method", method}, {"count", count}});
      for_pixels(grid, [&](Index x, Index y) {
        ASSERT_EQ(labels.at(x, y), x < 15 ? 1 : x == 15 ? 0 : x > 20 && count > 1 ? 3 : 2);
      });
    }
  }
}

}  // namespace
}  // namespace kerf::regions
