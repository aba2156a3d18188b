#include "nodes/select/sharpen/sharpen.h"

#include "nodes/features/resample.h"
#include "tests/nodes/select/figures.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::select {
namespace {

bool in_wave(double x, double y) {
  return x > 150 && x < 420 && std::abs(y - 140 - 25 * std::sin(x / 50)) < 1.6;
}
bool in_wired_body(double x, double y) { return in_body(x, y) || in_wave(x, y); }

Features photo_of(const Mask& shown, int channels, Context& context) {
  Random random(1);
  return filled<Features>(shown.grid(), channels, context, [&](Index x, Index y, int c) {
    return (shown.at(x, y) == (c % 2 == 0) ? 170 : 60) + 20.0 * x / shown.grid().width() +
           25 * random.uniform();
  });
}

Mask sharpened(const Features& photo, const Mask& rough, const SharpenOptions& options,
               Context& context) {
  KnownTiles none;
  return sharpen(rough, photo, options, none, context);
}

Mask from_rough_body(const Figure& shown, const SharpenOptions& options, Context& context,
                     const Grid& grid = scene(), int channels = 3) {
  return sharpened(photo_of(drawn(shown, grid, context), channels, context),
                   drawn(in_body, Grid::picture(60, 40), context), options, context);
}

// The wire has 600 pixels outside the body, and the rough mask's cells get 900 wrong.
TEST(Sharpen, FindsTheOutlineAndAWireThatTheRoughMaskLacks) {
  on_every_simd_target([] {
    TestContext context;
    EXPECT_LT(wrong_pixels(from_rough_body(in_wired_body, {}, context), in_wired_body, context),
              20);
  });
}

TEST(Sharpen, GivesTheSameFigureAtAnySizeAndNumberOfChannels) {
  TestContext context;
  for (const auto& [width, channels] : {std::pair{300, 5}, {480, 1}, {1050, 3}}) {
    const Grid grid = Grid::picture(width, width * 2 / 3);
    const Mask mask = from_rough_body(in_wired_body, {}, context, grid, channels);
    EXPECT_LT(wrong_pixels(mask, in_wired_body, context), grid.size() / 3000) << width;
  }
}

TEST(Sharpen, IsTheSameWhateverItHasSeenBefore) {
  TestContext context(2);
  const Features first = photo_of(drawn(in_body, scene(), context), 3, context);
  const auto moved = [](double x, double y) { return in_body(x - 2, y); };
  const Features second = photo_of(drawn(moved, scene(), context), 3, context);
  Mask rough = drawn(in_body, Grid::picture(60, 40), context);
  auto marks = filled<Seeds>(scene(), 1, context, [](auto...) { return 0; });
  KnownTiles known;
  for (Index i = 0; i < 12; ++i) {
    // In turn, a cell on the outline changes, and a pixel there is marked with the label it has.
    if (i % 2 == 0) rough.at(28 - i / 6, 17 + i / 2) = false;
    if (i % 2 == 1) marks.at(69, 150 + 2 * i) = 1;
    const Features& photo = i < 8 ? first : second;
    const SharpenOptions options{nullptr, &marks, i < 10 ? 2.0 : 200.0};
    ASSERT_TRUE(same_contents(sharpen(rough, photo, options, known, context).value(),
                              sharpened(photo, rough, options, context).value()))
        << i;
  }
}

TEST(Sharpen, BridgesTheGapsOfABrokenWire) {
  TestContext context;
  const Figure broken = [](double x, double y) {
    return in_body(x, y) || (in_wave(x, y) && std::fmod(x + 12, 24) < 16);
  };
  const Mask mask = from_rough_body(broken, {}, context);
  const Mask shown = drawn(broken, scene(), context);
  Index missed = 0;
  for_pixels(scene(), [&](Index x, Index y) { missed += shown.at(x, y) && !mask.at(x, y); });
  EXPECT_LT(missed, 20);
}

TEST(Sharpen, LeavesLinesThatPassBehindOrDoNotTouch) {
  TestContext context;
  const Box box{{60, 20, 220, 280}};
  const std::array<Figure, 3> lines{
      [](double x, double y) { return std::abs(x - 130 - y / 8) < 1.5; },
      [](double x, double y) { return x > 150 && x < 298 && std::abs(y - 170) < 1.5; },
      [](double x, double y) { return y > 60 && y < 260 && std::abs(x - 262) < 1.5; }};
  // A line has at least 150 pixels in the box. The band may take a stub of it at each end.
  for (const Figure& line : lines) {
    const Figure shown = [&](double x, double y) { return in_body(x, y) || line(x, y); };
    EXPECT_LT(wrong_pixels(from_rough_body(shown, {&box}, context), in_body, context), 120);
  }
}

TEST(Sharpen, KeepsAFaintLimbThatTheRoughMaskHas) {
  TestContext context;
  const Figure limbed = [](double x, double y) {
    return in_body(x, y) || (x > 150 && x < 400 && y > 152 && y < 160);
  };
  const Mask mask = sharpened(photo_of(drawn(in_body, scene(), context), 3, context),
                              drawn(limbed, Grid::picture(120, 80), context), {}, context);
  for (Index x = 240; x < 390; ++x) ASSERT_TRUE(mask.at(x, 155) || mask.at(x, 156)) << x;
}

TEST(Sharpen, KeepsEveryMarkOnAnyGrid) {
  TestContext context;
  std::vector<Grid> grids = awkward_grids();
  grids.push_back(Grid::picture(200, 110));
  for (const Grid& grid : grids) {
    Random random(2);
    const auto fixed = filled<Seeds>(
        grid, 1, context, [&](auto...) { return random.below(20) == 0 ? 1 + random.below(2) : 0; });
    const auto rough = filled<Mask>(features::scaled_grid(grid, 0.2), 1, context,
                                    [&](auto...) { return random.below(2) == 0; });
    const Mask mask = sharpened(random_planes(grid, 3, context), rough, {.fixed = &fixed}, context);
    for_pixels(grid, [&](Index x, Index row) {
      ASSERT_TRUE(fixed.at(x, row) == 0 || mask.at(x, row) == (fixed.at(x, row) == 2));
    });
  }
}

TEST(Sharpen, TakesNothingOutsideTheBox) {
  TestContext context;
  const Box box{{101, 97, 99, 118}};
  const Mask mask = from_rough_body(in_wired_body, {&box}, context);
  for_pixels(scene(), [&](Index x, Index y) {
    ASSERT_TRUE(!mask.at(x, y) || (x >= 101 && x < 200 && y >= 97 && y < 215));
  });
  EXPECT_TRUE(mask.at(102, 160));
}

TEST(Sharpen, IsTheSameAtAnyThreadCount) {
  TestContext context;
  const Features photo = photo_of(drawn(in_wired_body, scene(), context), 3, context);
  expect_same_at_any_thread_count(
      "sharpen", {{"image", photo}, {"mask", drawn(in_body, Grid::picture(60, 40), context)}});
}

}  // namespace
}  // namespace kerf::select
