#include <gtest/gtest.h>
#include <kerf/random.h>
#include <kerf/testing.h>

#include <cmath>

#include "nodes/stereo/aggregate.h"
#include "nodes/stereo/enlarge.h"
#include "nodes/stereo/matching.h"
#include "nodes/stereo/occlusions.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::stereo {
namespace {

template <class Kind = Features>
Kind speckles(Index width, Index height, int channels, double top, Context& context) {
  Kind made(Grid::picture(width, height), channels, context);
  Random random(channels);
  for (Index i = 0; i < width * height * channels; ++i) {
    made.at(i % width, i / width % height, static_cast<int>(i / width / height)) =
        static_cast<float>(top * random.uniform());
  }
  return made;
}

TEST(Matching, IsFreeAtTheTrueShiftAloneAndTheSameFromBothViews) {
  on_every_simd_target([] {
    TestContext context;
    const Features left = speckles(50, 7, 3, 255, context);
    Features right(left.grid(), 3, context);
    for (int i = 0; i < 50 * 7 * 3; ++i) {
      right.at(i % 50, i / 50 % 7, i / 350) = left.at((i + 6) % 50, i / 50 % 7, i / 350);
    }
    const Unary of_left = matching_costs(left, right, 20, View::left, context);
    const Unary of_right = matching_costs(left, right, 20, View::right, context);
    for (int i = 0; i < 50 * 7 * 20; ++i) {
      const int x = i % 50;
      const int y = i / 50 % 7;
      const int d = i / 350;
      ASSERT_TRUE(of_left.at(x, y, d) >= 0 && of_left.at(x, y, d) <= 1);
      ASSERT_TRUE(x < 8 || x >= 48 || (of_left.at(x, y, d) == 0) == (d == 6));
      ASSERT_TRUE(x < d || of_left.at(x, y, d) == of_right.at(x - d, y, d));
    }
  });
}

TEST(Aggregation, IsTheWeightedMeanOfItsDefinition) {
  TestContext context;
  const auto costs = speckles<Unary>(70, 6, 2, 1, context);
  const Features guide = speckles(70, 6, 1, 10, context);
  const auto likeness = [&](Index x, Index y, Index to_x, Index to_y) {
    return std::exp(-1.0 / 30 - std::abs(guide.at(x, y) - guide.at(to_x, to_y)) / 50.0);
  };
  const auto mean = [&](Index x, Index y) {
    double sum = 0;
    double total = 0;
    for (Index i = 0; i < Index{70} * 6; ++i) {
      const Index u = i % 70;
      const Index v = i / 70;
      double weight = std::abs(u - x) <= aggregate_reach ? 1 : 0;
      for (Index j = std::min(u, x); j < std::max(u, x); ++j) weight *= likeness(j, v, j + 1, v);
      for (Index j = std::min(v, y); j < std::max(v, y); ++j) weight *= likeness(x, j, x, j + 1);
      sum += weight * costs.at(u, v, 1);
      total += weight;
    }
    return sum / total;
  };
  on_every_simd_target([&] {
    const Unary found = aggregate(costs, guide, {30, 50}, context);
    for (Index x = 0; x < 70; ++x) EXPECT_NEAR(found.at(x, x % 6, 1), mean(x, x % 6), 1e-5);
  });
}

TEST(Enlarging, FindsDisparitiesBetweenTheRoughOnesInEveryTile) {
  TestContext context;
  const Features left = speckles(300, 140, 1, 30, context);
  Features right(left.grid(), 1, context);
  const auto truth = [](Index y) { return y < 72 ? 7 : 21; };
  for (Index y = 0; y < 140; ++y) {
    for (Index x = 0; x < 300; ++x) right.at(x, y) = left.at((x + truth(y)) % 300, y);
  }
  const Grid small = Grid::picture(75, 35);
  Checked rough{Labels(small, context), Mask(small, context)};
  for (Index y = 0; y < 35; ++y) {
    std::fill_n(rough.disparity.row(y), 75, y < 18 ? 2 : 5);
    std::fill_n(rough.occluded.row(y), 75, false);
  }
  on_every_simd_target([&] {
    const Labels found = enlarged(rough, {left, right, 23}, context).disparity;
    for (const Index y : {0, 60, 84, 127, 128, 139}) {
      for (Index x = 24; x < 300; ++x) ASSERT_EQ(found.at(x, y), truth(y)) << x << "," << y;
    }
  });
}

TEST(CrossCheck, FillsAnOcclusionFromTheFartherSide) {
  TestContext context;
  const Labels left(context.planes<int>({{1, 1, 1, 0, 2, 3, 3, 1}}), context);
  const Labels right(context.planes<int>({{1, 1, 3, 3, 1, 1, 1, 1}}), context);
  const Checked checked = cross_check(left, right, context);
  EXPECT_EQ(checked.disparity.data().to_vector<int>(), (std::vector{1, 1, 1, 1, 1, 3, 3, 1}));
  EXPECT_EQ(checked.occluded.data().to_vector<int>(), (std::vector{1, 0, 0, 1, 1, 0, 0, 0}));
}

}  // namespace
}  // namespace kerf::stereo
