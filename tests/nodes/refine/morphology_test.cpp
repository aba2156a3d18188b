#include "nodes/refine/masks/morphology.h"

#include <gtest/gtest.h>
#include <kerf/testing.h>

#include <algorithm>
#include <cmath>

#include "nodes/features/spacing.h"
#include "tests/nodes/plain_grid.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::refine {
namespace {

Flat plainly_spread(const Grid& grid, const Flat& mask, int value, double radius) {
  const auto sides = features::relative_spacing(grid);
  std::vector<std::array<Index, 3>> sources;
  for (Index p = 0; p < grid.size(); ++p) {
    if (mask[p] == value) sources.push_back(coordinates(grid, p));
  }
  Flat spread = mask;
  for (Index p = 0; p < grid.size(); ++p) {
    const auto near = [&, at = coordinates(grid, p)](const std::array<Index, 3>& source) {
      double square = 0;
      for (int a = 0; a < 3; ++a) square += std::pow((at[a] - source[a]) * sides[a], 2);
      return square <= radius * radius;
    };
    if (mask[p] != value && std::ranges::any_of(sources, near)) spread[p] = value;
  }
  return spread;
}

TEST(Morphology, DilatesAndErodesByTheExactBallOfAnyRadius) {
  TestContext context{2};
  Random random{1};
  const std::vector<std::pair<Grid, std::vector<double>>> cases{
      {Grid({37, 71}), {0, 1, 1.5, 5, 12.3}},
      {Grid({9, 1100}), {2, 70, 130}},
      {Grid({190, 300}, {1, 2}), {41, 65}},
      {Grid({150, 512}), {3, 50, 85.5}},
      {Grid({40, 1}), {3, 1e300}},
      {Grid({6, 9, 32}, {3, 1, 1.5}), {1, 3, 4.5}},
      {Grid({50, 45, 40}), {19, 25}},
      {Grid::table(150), {7}}};
  for (const auto& one : cases) {
    const Grid& grid = one.first;
    for (const double radius : one.second) {
      Flat dots(grid.size());
      for (int i = 0; i < (radius < 6 ? 30 : 3); ++i) dots[random.below(grid.size())] = 1;
      dots.back() = 1;
      const auto mask = filled<Mask>(grid, context, [&](Index p) { return dots[p]; });
      const auto inverse = filled<Mask>(grid, context, [&](Index p) { return dots[p] == 0; });
      const Flat dilated = plainly_spread(grid, dots, 1, radius);
      const Flat eroded = plainly_spread(grid, flat(inverse), 0, radius);
      SCOPED_TRACE(concat(grid.size_text(), ", radius ", radius));
      on_every_simd_target([&] {
        EXPECT_TRUE(flat(morph(mask, Morph::dilate, radius, context)) == dilated);
        EXPECT_TRUE(flat(morph(inverse, Morph::erode, radius, context)) == eroded);
      });
    }
  }
}

TEST(Morphology, OpensAndClosesInTwoSteps) {
  TestContext context{2};
  Random random{2};
  const Grid grid({30, 70});
  const auto mask = filled<Mask>(grid, context, [&](Index p) {
    return (p % 70 / 12 + p / 70 / 9) % 2 == static_cast<Index>(random.below(25) == 0);
  });
  for (const int first : {0, 1}) {
    const Flat half = plainly_spread(grid, flat(mask), first, 2.3);
    EXPECT_EQ(flat(morph(mask, first == 0 ? Morph::open : Morph::close, 2.3, context)),
              plainly_spread(grid, half, 1 - first, 2.3));
  }
}

TEST(Morphology, NothingComesFromBeyondTheGrid) {
  TestContext context;
  for (const Grid& grid : {Grid({5, 9}), Grid({100, 90}), Grid({30, 30, 30})}) {
    for (const bool value : {false, true}) {
      const auto mask = filled<Mask>(grid, context, [&](Index) { return value; });
      EXPECT_TRUE(flat(morph(mask, value ? Morph::erode : Morph::dilate, 1e9, context)) ==
                  flat(mask));
    }
  }
}

}  // namespace
}  // namespace kerf::refine
