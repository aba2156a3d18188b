#include <gtest/gtest.h>
#include <kerf/testing.h>

#include <algorithm>

#include "nodes/refine/masks/clean.h"
#include "tests/nodes/expect_error.h"
#include "tests/nodes/plain_grid.h"

namespace kerf::refine {
namespace {

class Cleaning : public testing::Test {
 protected:
  TestContext context{2};
  Random random{1};
};

// Flips the parts of `value` that are small, unmarked and, if they are holes, enclosed.
Flat without_small(const Grid& grid, Flat mask, int value, Index least, const Flat& marks) {
  Flat chosen = mask;
  for (int& pixel : chosen) pixel = pixel == value ? 1 : 0;
  const Flat parts = flood_filled(grid, chosen, value == 1);
  const auto sides = 2 * std::ranges::count_if(grid.shape(), [](Index n) { return n > 1; });
  std::vector<Index> areas(grid.size() + 1);
  for (Index p = 0; p < grid.size(); ++p) {
    const bool open = value == 0 && std::ssize(neighbours_of(grid, p, false)) < sides;
    areas[parts[p]] += open || marks[p] != 0 ? least : 1;
  }
  for (Index p = 0; p < grid.size(); ++p) {
    if (parts[p] != 0 && areas[parts[p]] < least) mask[p] = 1 - value;
  }
  return mask;
}

TEST_F(Cleaning, DropsIslandsAndFillsHolesUnlessMarked) {
  for (const Grid& grid : assorted_grids()) {
    for (const double share : {0.1, 0.4, 0.75}) {
      const auto mask =
          filled<Mask>(grid, context, [&](Index) { return random.uniform() < share; });
      const auto fixed = filled<Seeds>(
          grid, context, [&](Index) { return random.below(15) == 0 ? 1 + random.below(2) : 0; });
      const Flat islands = without_small(grid, flat(mask), 1, 5, flat(fixed));
      EXPECT_EQ(flat(clean(mask, {.min_area = 5, .min_hole_area = 4, .fixed = &fixed}, context)),
                without_small(grid, islands, 0, 4, flat(fixed)));
    }
  }
}

TEST_F(Cleaning, SharesAreOfTheLargestIsland) {
  const Mask mask(context.planes<int>({{1, 1, 0, 1, 1, 1, 1, 0, 0, 1}}), context);
  EXPECT_EQ(flat(clean(mask, {.min_share = 0.5}, context)), (Flat{1, 1, 0, 1, 1, 1, 1, 0, 0, 0}));
  EXPECT_EQ(flat(clean(mask, {.min_hole_share = 0.5}, context)),
            (Flat{1, 1, 1, 1, 1, 1, 1, 0, 0, 1}));
}

TEST_F(Cleaning, KeepsMarkedPartsAndTheLargest) {
  const Mask mask(context.planes<int>({{1, 1, 0, 1, 1, 1, 0, 1, 0, 1, 1}}), context);
  const Seeds fixed(context.planes<int>({{1, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0}}), context);
  const Seeds beside(context.planes<int>({{1, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0}}), context);
  const Flat largest{0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0};
  EXPECT_EQ(flat(keep_parts(mask, nullptr, {}, context)), largest);
  EXPECT_EQ(flat(keep_parts(mask, &beside, {}, context)), largest);
  EXPECT_EQ(flat(keep_parts(mask, &fixed, {}, context)), (Flat{0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0}));
  EXPECT_EQ(flat(keep_parts(mask, &fixed, 2, context)), (Flat{1, 1, 0, 1, 1, 1, 0, 1, 0, 0, 0}));
  EXPECT_EQ(flat(keep_parts(mask, nullptr, 9, context)), flat(mask));
}

}  // namespace
}  // namespace kerf::refine
