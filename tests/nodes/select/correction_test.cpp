#include "nodes/select/strokes/correction.h"

#include "tests/nodes/random_features.h"

namespace kerf::select {
namespace {

// Blocks of random greys, so that strokes find regions to take.
Features random_blocks(const Grid& grid, Context& context) {
  const Features greys = random_planes(grid, 1, context, 60);
  return filled<Features>(grid, 1, context,
                          [&](Index x, Index y, int) { return greys.at(x / 25, y / 20); });
}

TEST(Correction, KeepsEveryMarkAndChangesNothingFarFromANewStroke) {
  TestContext context(2);
  KnownRegions known;
  const Grid grid = Grid::picture(96, 72);
  const Features look = random_blocks(grid, context);
  const auto mask =
      filled<Mask>(grid, 1, context, [](Index x, Index y, int) { return x + y < 80; });
  const Box box{{0, 0, 96, 72}};
  const CorrectionOptions options{&box, 0.15};  // 18 pixels.
  auto marks = filled<Seeds>(grid, 1, context, [](auto...) { return 0; });
  Random random(1);
  Mask before = mask;
  Index changed = 0;
  for (Index i = 0; i < 16; ++i) {
    const auto u = static_cast<Index>(96 * random.uniform());
    const auto v = static_cast<Index>(72 * random.uniform());
    marks.at(u, v) = before.at(u, v) ? 1 : 2;
    const Mask after = correct_mask(mask, nullptr, look, marks, options, known, context);
    for_pixels(grid, [&](Index x, Index y) {
      changed += static_cast<Index>(after.at(x, y) != before.at(x, y));
      ASSERT_TRUE(after.at(x, y) == before.at(x, y) || std::hypot(x - u, y - v) <= 18.01) << i;
      ASSERT_NE(marks.at(x, y), after.at(x, y) ? 1 : 2);
    });
    before = after;
  }
  EXPECT_GT(changed, 1000);
}

TEST(Correction, IsTheSameWhateverItHasSeenBefore) {
  TestContext context(2);
  KnownRegions known;
  const Grid grid = Grid::picture(96, 72);
  const Features blocks = random_blocks(grid, context);
  const auto mask =
      filled<Mask>(grid, 1, context, [](Index x, Index y, int) { return x + y < 80; });
  auto marks = filled<Seeds>(grid, 1, context, [](auto...) { return 0; });
  Random random(2);
  for (Index i = 0; i < 24; ++i) {
    const auto look = filled<Features>(
        grid, 1, context, [&](Index x, Index y, int) { return blocks.at(i < 16 ? x : 95 - x, y); });
    const CorrectionOptions options{nullptr, i < 20 ? 0.3 : 0.1};
    marks.at(random.below(96), random.below(72)) = static_cast<std::int32_t>(1 + i % 2);
    KnownRegions none;
    ASSERT_TRUE(
        same_contents(correct_mask(mask, nullptr, look, marks, options, known, context).value(),
                      correct_mask(mask, nullptr, look, marks, options, none, context).value()))
        << i;
  }
}

TEST(Correction, TakesABallInAVolumeAndLeavesItsTwin) {
  TestContext context(2);
  KnownRegions known;
  const Grid grid = Grid::volume(60, 36, 32);
  const auto in_ball = [](Index x, Index row, Index middle) {
    return std::hypot(x - middle, row % 36 - 22, row / 36 - 20) < 6;
  };
  const auto look = filled<Features>(grid, 1, context, [&](Index x, Index row, int) {
    return in_ball(x, row, 12) || in_ball(x, row, 44) ? 90 : 0;
  });
  const auto none = filled<Mask>(grid, 1, context, [](auto...) { return false; });
  const auto marks = filled<Seeds>(grid, 1, context, [](Index x, Index row, int) {
    return row == 20 * 36 + 22 && std::abs(x - 44) < 3 ? 2 : 0;
  });
  const Mask found = correct_mask(none, nullptr, look, marks, {nullptr, 0.12}, known, context);
  Index wrong = 0;
  for_pixels(grid, [&](Index x, Index row) { wrong += found.at(x, row) != in_ball(x, row, 44); });
  EXPECT_LT(wrong, 90);  // Of 900.
}

TEST(Correction, LetsAStrokeTakeBackWhatAnotherOverran) {
  TestContext context;
  KnownRegions known;
  const Grid grid = Grid::picture(60, 40);
  // An object, and a missed part of it, of which the lower half differs only faintly.
  const auto look = filled<Features>(grid, 1, context, [](Index x, Index y, int) {
    if (x < 20) return 90;
    return x < 40 && y >= 10 && y < 30 ? 50 + 3 * static_cast<int>(y >= 20) : 0;
  });
  const auto mask = filled<Mask>(grid, 1, context, [](Index x, Index, int) { return x < 20; });
  auto marks = filled<Seeds>(grid, 1, context,
                             [](Index x, Index y, int) { return x == 34 && y == 15 ? 2 : 0; });
  const CorrectionOptions options{nullptr, 0.6};
  ASSERT_TRUE(correct_mask(mask, nullptr, look, marks, options, known, context).at(34, 27));
  for (Index x = 24; x < 37; ++x) marks.at(x, 24) = 1;
  const Mask mended = correct_mask(mask, nullptr, look, marks, options, known, context);
  EXPECT_FALSE(mended.at(34, 27));
  EXPECT_TRUE(mended.at(24, 13));
}

// Background marks on a mask whose object is evenly bright.
template <class InObject, class InStroke>
Mask after_stroke(const InObject& in_object, const InStroke& in_stroke, KnownRegions& known) {
  TestContext context;
  const Grid grid = Grid::picture(80, 80);
  const auto look = filled<Features>(
      grid, 1, context, [&](Index x, Index y, int) { return in_object(x, y) ? 90 : 0; });
  const auto mask =
      filled<Mask>(grid, 1, context, [&](Index x, Index y, int) { return in_object(x, y); });
  const auto marks = filled<Seeds>(grid, 1, context,
                                   [&](Index x, Index y, int) { return in_stroke(x, y) ? 1 : 0; });
  return correct_mask(mask, nullptr, look, marks, {nullptr, 1}, known, context);
}

TEST(Correction, ChangesLittleForAStrokeThatMostlyAgrees) {
  KnownRegions known;
  const auto mast = [](Index x, Index y) { return x >= 36 && x < 44 && y >= 25 && y < 55; };
  const auto within = [&](Index x, Index y) { return y == 40 && mast(x, y); };
  const auto across = [](Index, Index y) { return y == 40; };
  EXPECT_FALSE(after_stroke(mast, within, known).at(40, 50));
  EXPECT_TRUE(after_stroke(mast, across, known).at(40, 50));
}

TEST(Correction, TakesAThickRegionFromItsMiddleButNotFromItsRim) {
  KnownRegions known;
  const auto disc = [](Index x, Index y) { return std::hypot(x - 40, y - 40) < 20; };
  const auto in_row = [](Index row) {
    return [row](Index x, Index y) { return y == row && x > 32 && x < 48; };
  };
  EXPECT_FALSE(after_stroke(disc, in_row(40), known).at(40, 25));
  EXPECT_TRUE(after_stroke(disc, in_row(52), known).at(40, 38));
}

}  // namespace
}  // namespace kerf::select
