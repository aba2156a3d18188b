#include <kerf/energy.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "nodes/regions/graph/edge_order.h"
#include "tests/nodes/random_features.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::regions {
namespace {

using Numbers = std::vector<int>;

// From 1 in the order of first appearance. What is negative becomes 0.
Numbers in_scan_order(Numbers groups) {
  std::map<int, int> seen;
  for (int& group : groups) {
    group = group < 0 ? 0 : seen.try_emplace(group, seen.size() + 1).first->second;
  }
  return groups;
}

Mask mostly_set(const Grid& grid, Context& context) {
  Random random(5);
  return filled<Mask>(grid, 1, context, [&](auto...) { return random.below(8) > 0; });
}

struct PlainEdge {
  float weight;
  Index p;
  Index q;
};

// In the order of rows, directions and columns, which settles ties.
std::vector<PlainEdge> plain_edges(const Features& image, const Mask& mask) {
  const Grid& grid = image.grid();
  std::vector<Offset> offsets{{1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {-1, 1, 0}};
  if (grid.depth() > 1) offsets = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  std::vector<PlainEdge> edges;
  for (Index row = 0; row < grid.rows(); ++row) {
    for (const auto& [dx, dy, dz] : offsets) {
      const Index other = row + dy + dz * grid.height();
      if (row % grid.height() + dy >= grid.height() || other >= grid.rows()) continue;
      for (Index x = std::max(0, -dx); x < grid.width() - std::max(0, dx); ++x) {
        if (!mask.at(x, row) || !mask.at(x + dx, other)) continue;
        double squares = 0;
        for (int c = 0; c < image.channels(); ++c) {
          squares += std::pow(image.at(x, row, c) - image.at(x + dx, other, c), 2);
        }
        edges.push_back({std::sqrt(static_cast<float>(squares)), row * grid.width() + x,
                         other * grid.width() + x + dx});
      }
    }
  }
  std::stable_sort(edges.begin(), edges.end(),
                   [](const PlainEdge& a, const PlainEdge& b) { return a.weight < b.weight; });
  return edges;
}

Numbers plain_felzenszwalb(const Features& image, const Mask& mask, float scale, int min_area) {
  Numbers region(image.grid().size());
  std::iota(region.begin(), region.end(), 0);
  Numbers area(region.size(), 1);
  std::vector<float> heaviest(region.size());
  const std::vector<PlainEdge> edges = plain_edges(image, mask);
  for (const bool tidying : {false, true}) {
    for (const auto& [weight, p, q] : edges) {
      const int a = region[p];
      const int b = region[q];
      const float limit = std::min(heaviest[a] + scale / area[a], heaviest[b] + scale / area[b]);
      if (a == b || (tidying ? std::min(area[a], area[b]) >= min_area : weight > limit)) continue;
      std::replace(region.begin(), region.end(), b, a);
      area[a] += area[b];
      heaviest[a] = weight;
    }
  }
  for_pixels(image.grid(), [&](Index x, Index row) {
    if (!mask.at(x, row)) region[row * image.grid().width() + x] = -1;
  });
  return in_scan_order(region);
}

TEST(Felzenszwalb, EqualsThePlainMethodAndIgnoresWhatIsMasked) {
  TestContext context;
  std::vector<Grid> grids = awkward_grids();
  grids.push_back(Grid::picture(48, 41));
  for (const Grid& grid : grids) {
    for (const int channels : {1, 3, 5}) {
      const Mask mask = mostly_set(grid, context);
      Random random(channels);
      const auto image = filled<Features>(grid, channels, context, [&](Index x, Index row, int) {
        return mask.at(x, row) ? 30 * ((x / 7 + row / 5) % 3) + random.below(25) : NAN;
      });
      const Numbers expected = plain_felzenszwalb(image, mask, 40, 6);
      on_every_simd_target([&] {
        const auto found = context.run(
            "felzenszwalb", {{"features", image}, {"mask", mask}, {"scale", 40}, {"min_area", 6}});
        EXPECT_EQ(found.get<Labels>("labels").data().to_vector<int>(), expected)
            << grid.size_text();
      });
    }
  }
}

TEST(Felzenszwalb, CountsPast65535OnAnyThreadsAndNamesANan) {
  TestContext context;
  auto noise = random_planes(Grid::picture(301, 250), 3, context);
  const auto found =
      context.run("felzenszwalb", {{"features", noise}, {"scale", 0}, {"min_area", 0}});
  EXPECT_EQ(found.get<Index>("count"), 301 * 250);
  expect_same_at_any_thread_count("felzenszwalb", {{"features", noise}, {"min_area", 9}});
  noise.at(7, 3, 1) = NAN;
  expect_refusal("felzenszwalb", {{"features", noise}}, "7,3");
}

TEST(EdgeOrder, EqualsAStableSortAlsoBeyondTheCache) {
  TestContext context(3);
  Random random(0);
  for (const Index size : {0, 9, 5000, 200000}) {
    std::vector<Buffer<WeightedEdge>> parts;
    std::vector<std::pair<float, std::uint32_t>> expected;
    for (int i = 0; i < 3; ++i) {
      for (WeightedEdge& edge : parts.emplace_back(size, context)) {
        // Most are crowded together, with many equals.
        const float weight = random.below(4) > 0 ? 1 + random.below(9999) / 1e5F : random.below(90);
        edge = {std::bit_cast<std::int32_t>(weight), static_cast<std::uint32_t>(expected.size())};
        expected.emplace_back(weight, edge.edge);
      }
    }
    std::sort(expected.begin(), expected.end());
    const Buffer<WeightedEdge> sorted = sorted_by_weight(parts, 0, HUGE_VALF, context);
    EXPECT_TRUE(std::ranges::equal(sorted, expected, {}, &WeightedEdge::edge,
                                   [](auto pair) { return pair.second; }));
  }
}

}  // namespace
}  // namespace kerf::regions
