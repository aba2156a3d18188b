#include <gtest/gtest.h>
#include <kerf/testing.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <queue>
#include <set>

#include "nodes/features/spacing.h"
#include "nodes/regions/absorb.h"
#include "nodes/regions/distance.h"
#include "nodes/regions/superpixels/superpixels.h"
#include "nodes/regions/watershed/watershed.h"
#include "tests/nodes/expect_error.h"
#include "tests/nodes/plain_grid.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::regions {
namespace {

using Heights = std::vector<float>;

class Shapes : public testing::Test {
 protected:
  Mask random_mask(const Grid& grid, double share) {
    return filled<Mask>(grid, context, [&](Index) { return random.uniform() < share; });
  }
  // Few levels make plateaus.
  Planes<float> random_levels(const Grid& grid, int levels) {
    return filled<Planes<float>>(grid, context, [&](Index) { return random.below(levels) - 2; });
  }
  Flat absorbed(const std::vector<Flat>& rows, const AbsorbOptions& options) {
    const Parts parts = connected_parts(context.planes<int>(rows), {}, Touch::sides, context);
    return flat(absorb_small(parts, options, context).paint(context).labels);
  }

  TestContext context{3};
  Random random{1};
};

// The lowest height to which water must rise to get from the sources to each pixel.
Heights flood_levels(const Grid& grid, const Heights& heights, const Flat& sources, bool corners,
                     const std::function<bool(Index, Index)>& may_step) {
  Heights levels(heights.size(), HUGE_VALF);
  std::priority_queue<std::pair<float, Index>> open;
  for (Index p = 0; p < grid.size(); ++p) {
    if (sources[p] != 0) open.emplace(-(levels[p] = -HUGE_VALF), p);
  }
  while (!open.empty()) {
    const Index p = open.top().second;
    open.pop();
    for (const Index q : neighbours_of(grid, p, corners)) {
      if (levels[q] < HUGE_VALF || !may_step(p, q)) continue;
      open.emplace(-(levels[q] = std::max(levels[p], heights[q])), q);
    }
  }
  return levels;
}

TEST_F(Shapes, ComponentsEqualFloodFill) {
  for (const Grid& grid : assorted_grids()) {
    const Planes<float> labels = random_levels(grid, 3);
    const Mask mask = random_mask(grid, 0.7);
    Flat masked = flat(labels);
    for (Index p = 0; const int inside : flat(mask)) masked[p] = (masked[p] + 9) * inside, ++p;
    for (const Touch touch : {Touch::sides, Touch::corners}) {
      const Flat of_mask = flood_filled(grid, flat(mask), touch == Touch::corners);
      const Flat of_labels = flood_filled(grid, masked, touch == Touch::corners);
      on_every_simd_target([&] {
        const Regions found = connected_parts(mask, {}, touch, context).paint(context);
        EXPECT_EQ(flat(found.labels), of_mask) << grid.size_text();
        EXPECT_EQ(found.count, std::ranges::max(of_mask));
        const Parts parts = connected_parts(labels, {std::nullopt, &mask}, touch, context);
        EXPECT_EQ(flat(parts.paint(context).labels), of_labels) << grid.size_text();
      });
    }
  }
}

TEST_F(Shapes, ThereMayBeMoreThan65535Components) {
  const auto board = filled<Mask>(Grid({401, 401}), context, [](Index p) { return p % 2 == 0; });
  EXPECT_EQ(context.run("components", {{"labels", board}}).get<int>("count"), 80401);
  EXPECT_ERROR(context.run("components", {{"labels", board}, {"connectivity", 5}}), "4 or 8");
}

TEST_F(Shapes, ASmallRegionJoinsTheLongestBorderOrTheNearestMean) {
  const std::vector<Flat> rows{{1, 1, 1, 3, 3, 0, 0}, {1, 1, 2, 3, 3, 0, 4}, {1, 1, 1, 3, 3, 0, 0}};
  EXPECT_EQ(absorbed(rows, {2}),
            (Flat{1, 1, 1, 2, 2, 0, 0, 1, 1, 1, 2, 2, 0, 3, 1, 1, 1, 2, 2, 0, 0}));
  Planes<float> tones(context.planes<int>(rows), context);
  tones.at(2, 1) = 2.1F;
  tones.at(5, 0) = NAN;
  on_every_simd_target([&] {
    EXPECT_EQ(absorbed(rows, {2, &tones}),
              (Flat{1, 1, 1, 2, 2, 0, 0, 1, 1, 2, 2, 2, 0, 3, 1, 1, 1, 2, 2, 0, 0}));
  });
  tones.at(3, 2) = NAN;
  EXPECT_ERROR(absorbed(rows, {2, &tones}), "pixel 3,2");
}

TEST_F(Shapes, AbsorbingLeavesConnectedUnionsOfTheLeastArea) {
  for (const Grid& grid : assorted_grids()) {
    const Planes<float> labels = random_levels(grid, 6);
    const Parts parts = connected_parts(labels, {std::nullopt}, Touch::sides, context);
    const Flat before = flat(parts.paint(context).labels);
    const Flat after = flat(absorb_small(parts, {17, &labels}, context).paint(context).labels);
    EXPECT_EQ(after, flood_filled(grid, after, false));
    std::map<int, int> areas;
    std::map<int, int> went_to;
    for (Index p = 0; p < grid.size(); ++p) {
      ++areas[after[p]];
      ASSERT_EQ(went_to.try_emplace(before[p], after[p]).first->second, after[p]);
    }
    for (const auto& [label, area] : areas) EXPECT_GE(area, 17);
  }
}

TEST_F(Shapes, SuperpixelsAreConnectedCountedAndKeepToEdges) {
  for (const Grid& grid : {Grid({150, 290}), Grid({20, 60, 70}, {3, 1, 1}), Grid::table(3000)}) {
    const auto in_block = [&](Index p) {
      const auto [x, y, z] = coordinates(grid, p);
      return x >= 23 && x < 58 && y < 41 && z < 13;
    };
    for (const int channels : {1, 3, 4}) {
      Planes<float> tones(grid, channels, context);
      for (Index i = 0; i < grid.size() * channels; ++i) {
        const Index p = i / channels;
        tones.at(p % grid.width(), p / grid.width(), i % channels) =
            (in_block(p) ? 70 : 20) + 6 * random.uniform();
      }
      Flat labels;
      on_every_simd_target([&] {
        labels = flat(superpixels(tones, {200}, context).labels);
        EXPECT_EQ(std::ranges::max(labels), 200);
        std::vector<int> sides(201);
        for (Index p = 0; p < grid.size(); ++p) sides.at(labels[p]) |= in_block(p) ? 1 : 2;
        EXPECT_EQ(std::ranges::count(sides, 3), 0) << grid.size_text() << ", " << channels;
        EXPECT_EQ(sides[0], 0);
      });
      EXPECT_EQ(labels, flood_filled(grid, labels, false));
    }
  }
}

TEST_F(Shapes, SuperpixelsFillAMaskAndIgnoreWhatIsOutside) {
  const Grid grid({200, 300});
  const auto inside = [](Index p) { return p % 300 < p / 300 || p / 300 == 7; };
  const auto mask = filled<Mask>(grid, context, inside);
  const auto tones = filled<Planes<float>>(
      grid, context, [&](Index p) { return inside(p) ? 30 * random.uniform() : NAN; });
  on_every_simd_target([&] {
    const Regions found = superpixels(tones, {.count = 80, .mask = &mask}, context);
    EXPECT_EQ(found.count, 80);
    EXPECT_EQ(flat(Mask(found.labels, context)), flat(mask));
  });
  EXPECT_ERROR(superpixels(tones, {}, context), "pixel 0,0 of the image is NaN");
}

TEST_F(Shapes, SuperpixelsAreRoundInSpaceNotInVoxels) {
  const Grid grid({24, 96, 96}, {4, 1, 1});
  const auto gray = filled<Planes<float>>(grid, context, [](Index) { return 50; });
  const Flat labels = flat(superpixels(gray, {108}, context).labels);
  const Index slice = grid.width() * grid.height();
  std::array<double, 2> changes{};
  for (Index p = 0; p + slice < grid.size(); ++p) {
    changes[0] += p % 96 < 95 && labels[p] != labels[p + 1];
    changes[1] += labels[p] != labels[p + slice];
  }
  EXPECT_GT(changes[1], 2 * changes[0]);
}

TEST_F(Shapes, DistancesEqualBruteForce) {
  std::vector<Grid> grids = assorted_grids();
  grids.push_back(Grid({700, 20}, {1.25, 1}));  // Too far for the outward search.
  grids.push_back(Grid({700, 3, 2}));
  for (const Grid& grid : grids) {
    const auto mask = filled<Mask>(grid, context, [&](Index p) {
      return p != 3 && (2 * p > grid.size() || random.below(grid.size()) >= 20);
    });
    const Flat set = flat(mask);
    const std::array<double, 3> sides = features::relative_spacing(grid);
    std::vector<double> squares(grid.size(), HUGE_VAL);
    for (Index q = 0; q < grid.size(); ++q) {
      for (Index p = 0; set[q] == 0 && p < grid.size(); ++p) {
        const auto from = coordinates(grid, p);
        const auto to = coordinates(grid, q);
        double sum = 0;
        for (int a = 0; a < 3; ++a) sum += std::pow((from[a] - to[a]) * sides[a], 2);
        squares[p] = std::min(squares[p], sum);
      }
    }
    on_every_simd_target([&] {
      for (Index p = 0; const float found : flat<float>(distance_to_clear(mask, 2, context))) {
        ASSERT_FLOAT_EQ(found, 2 * std::sqrt(squares[p++])) << grid.size_text();
      }
    });
  }
  const Mask full = random_mask(Grid({3, 4}), 1);
  EXPECT_EQ(flat<float>(distance_to_clear(full, 1, context)), Heights(12, 5));
}

// Each pixel must be reached as cheaply from within its own region as from anywhere.
TEST_F(Shapes, TheWatershedTakesTheLowestPasses) {
  for (const Grid& grid : assorted_grids()) {
    for (const bool corners : {false, true}) {
      const Planes<float> heights = random_levels(grid, corners ? 5 : 1000);
      const Mask mask = random_mask(grid, 0.9);
      const Flat inside = flat(mask);
      const auto seeds = filled<Labels>(
          grid, context, [&](Index) { return random.below(40) == 0 ? random.below(9) - 3 : 0; });
      Flat sources = flat(seeds);
      for (Index p = 0; p < grid.size(); ++p) sources[p] *= inside[p];
      const TerrainOptions options{false, corners ? Touch::corners : Touch::sides, &mask};
      const Flat labels = flat(watershed(heights, seeds, options, context));
      on_every_simd_target(
          [&] { EXPECT_EQ(flat(watershed(heights, seeds, options, context)), labels); });

      const Heights best = flood_levels(grid, flat<float>(heights), sources, corners,
                                        [&](Index, Index q) { return inside[q] != 0; });
      EXPECT_EQ(best, flood_levels(grid, flat<float>(heights), sources, corners,
                                   [&](Index p, Index q) { return labels[p] == labels[q]; }));
      for (Index p = 0; p < grid.size(); ++p) {
        ASSERT_EQ(labels[p] == 0, best[p] == HUGE_VALF);
        ASSERT_TRUE(sources[p] == 0 || labels[p] == sources[p]);
      }
    }
  }
}

TEST_F(Shapes, APlateauIsDividedByDistance) {
  const Labels seeds(context.planes<int>({{7, 0, 0, 0, 0, 0, 0, 4, 0}}), context);
  EXPECT_EQ(flat(watershed(random_levels(seeds.grid(), 1), seeds, {}, context)),
            (Flat{7, 7, 7, 7, 4, 4, 4, 4, 4}));
}

// A pixel is a deep pit if no lower one, or earlier one as low, lies within a climb of the depth.
TEST_F(Shapes, DeepPitsEqualBruteForce) {
  for (const Grid& grid : {Grid({33, 47}), Grid({5, 9, 18}), Grid::table(200)}) {
    const Planes<float> plane = random_levels(grid, 30);
    const Heights heights = flat<float>(plane);
    for (const int depth : {1, 6, 100}) {
      Flat expected(grid.size());
      for (Index pit = 0, count = 0; pit < grid.size(); ++pit) {
        std::set<Index> seen{pit};
        bool deepest = true;
        for (std::vector<Index> open{pit}; deepest && !open.empty();) {
          const Index p = open.back();
          open.pop_back();
          deepest = std::pair(heights[pit], pit) <= std::pair(heights[p], p);
          for (const Index q : neighbours_of(grid, p, false)) {
            if (heights[q] < heights[pit] + depth && seen.insert(q).second) open.push_back(q);
          }
        }
        expected[pit] = deepest ? ++count : 0;
      }
      const DeepPits pits(plane, {1.0 * depth}, {}, context);
      EXPECT_EQ(flat(pits.seeds(context)), expected) << depth;
      const Flat labels = flat(pits.catchments(context));
      EXPECT_EQ(flood_levels(grid, heights, expected, false, [](Index, Index) { return true; }),
                flood_levels(grid, heights, expected, false,
                             [&](Index p, Index q) { return labels[p] == labels[q]; }));
      for (Index p = 0; p < grid.size(); ++p)
        ASSERT_TRUE(expected[p] == 0 || labels[p] == expected[p]);
    }
  }
}

TEST_F(Shapes, APeakMustStandOutByAShareOfItsHeight) {
  const Image heights(context.planes<float>({{2, 0.5, 30, 18, 20, 0}}));
  const auto peaks = [&](double share) {
    return flat(
        context.run("maxima", {{"heights", heights}, {"share", share}}).get<Seeds>("seeds"));
  };
  EXPECT_EQ(peaks(0), (Flat{1, 0, 2, 0, 3, 0}));
  EXPECT_EQ(peaks(0.2), (Flat{1, 0, 2, 0, 0, 0}));
  const Image holed(context.planes<float>({{2, NAN}}));
  EXPECT_ERROR(context.run("maxima", {{"heights", holed}}), "pixel 1,0 of the image is NaN");
}

}  // namespace
}  // namespace kerf::regions
