#include "nodes/features/resample.h"
#include "nodes/select/numbering.h"
#include "nodes/select/sharpen/snap.h"
#include "nodes/select/shrink.h"
#include "tests/nodes/random_features.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::select {
namespace {

std::vector<int> numbers_of(const Field& field) { return field.data().to_vector<int>(); }

TEST(Compact, NumbersSeedsInOrderAndCanBeUndone) {
  TestContext context;
  const Seeds seeds(context.planes<std::int32_t>({{0, any_number, 17}, {3, 17, 0}}), context);
  const CompactSeeds made = compact(seeds, seeds.grid(), context);
  EXPECT_EQ(numbers_of(made.seeds), (std::vector{0, 3, 2, 1, 2, 0}));
  const Labels labels(context.planes<std::int32_t>({{2, 0, 1}}), context);
  EXPECT_EQ(numbers_of(restore_numbers(labels, made.numbers, context)),
            (std::vector{any_number, 3, 17}));
  EXPECT_ERROR(restore_numbers(labels, std::vector{4, 5}, context), "must be from 0 to 1");
  const Seeds negative(context.planes<std::int32_t>({{1, -2}}), context);
  EXPECT_ERROR(compact(negative, negative.grid(), context), "'seeds' is -2 at pixel 1,0");
}

TEST(Shrink, LosesNoLoneMark) {
  TestContext context;
  const Grid grid = Grid::volume(11, 7, 5);
  for_pixels(grid, [&](Index x, Index row) {
    const auto seeds = filled<Seeds>(
        grid, 1, context, [&](Index u, Index v, int) { return u == x && v == row ? 2 : 1; });
    const Seeds shrunk = shrink_seeds(seeds, Grid::volume(4, 3, 2), context);
    const auto cell = [](Index i, double ratio) { return static_cast<Index>((i + 0.5) * ratio); };
    ASSERT_EQ(shrunk.at(cell(x, 4.0 / 11), cell(row / 7, 0.4) * 3 + cell(row % 7, 3.0 / 7)), 2);
    ASSERT_EQ(std::ranges::count(numbers_of(shrunk), 1), 23);
  });
}

TEST(Shrink, BringsMarksOntoACoarserOrFinerCrop) {
  TestContext context;
  const Grid grid = Grid::picture(400, 1);
  const auto seeds = filled<Seeds>(grid, 1, context, [](Index x, Index, int) {
    return x == 301 ? 2 : x < 299 ? 1 : 0;
  });
  const auto on = [&](Index cells) {
    const Grid crop = features::cropped(grid, {{298, 0, 0}, {304, 1, 1}});
    return numbers_of(shrink_seeds(seeds, features::regridded(crop, {1, cells}), context));
  };
  EXPECT_EQ(on(3), (std::vector{1, 2, 0}));
  EXPECT_EQ(on(12), (std::vector{1, 1, 0, 0, 0, 0, 2, 2, 0, 0, 0, 0}));
}

TEST(Shrink, SparesThickSlices) {
  EXPECT_EQ(coarse_grid(Grid({10, 200, 200}, {8, 1, 1}), 25000).shape(), (Shape{10, 50, 50}));
  EXPECT_EQ(coarse_grid(Grid::picture(5000, 1), 1).size(), 1);
}

TEST(Snap, RestoresTheBoundariesOfManyLabels) {
  TestContext context(2);
  for (const Grid& grid : {Grid::picture(1100, 70), Grid::volume(90, 40, 36)}) {
    const auto part = [&](Index x, Index row) {
      const Index along = x + (row % grid.height() + row / grid.height()) / 4;
      return static_cast<int>(along / 43 * 2 + (row % grid.height() > grid.height() / 2 ? 1 : 0));
    };
    const auto truth =
        filled<Labels>(grid, 1, context, [&](Index x, Index row, int) { return part(x, row); });
    const auto colors = filled<Features>(grid, 2, context, [&](Index x, Index row, int c) {
      return 50 * (c == 0 ? part(x, row) % 2 : part(x, row) / 2 % 2);
    });
    const Labels rough = features::resample(truth, coarse_grid(grid, grid.size() / 25), context);
    on_every_simd_target([&] {
      const Labels found = snap(snap(rough, colors, {}, context), colors, {.radius = 2}, context);
      Index wrong = 0;
      for_pixels(grid, [&](Index x, Index row) { wrong += found.at(x, row) != truth.at(x, row); });
      EXPECT_LT(wrong, grid.size() / 500);  // Only where three meet.
    });
  }
}

TEST(Snap, KeepsMarksAndIsTheSameAtAnyThreadCount) {
  TestContext context;
  std::vector<Grid> grids = awkward_grids();
  grids.push_back(threaded_grid());
  for (const Grid& grid : grids) {
    const auto colors = random_planes(grid, 3, context);
    const auto rough =
        random_planes<Labels>(coarse_grid(grid, 1 + grid.size() / 300), 1, context, 5);
    const auto fixed = filled<Seeds>(grid, 1, context, [](Index x, Index row, int) {
      return (x + 3 * row) % 97 == 0 ? 1 + x % 7 : 0;
    });
    const Labels found = snap(rough, colors, {1, 4, &fixed}, context);
    for_pixels(grid, [&](Index x, Index row) {
      ASSERT_TRUE(fixed.at(x, row) == 0 || found.at(x, row) == fixed.at(x, row) - 1);
    });
    TestContext threaded(3);
    EXPECT_EQ(numbers_of(snap(rough, colors, {1, 4, &fixed}, threaded)), numbers_of(found));
  }
}

}  // namespace
}  // namespace kerf::select
