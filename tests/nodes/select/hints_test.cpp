#include "nodes/select/hints.h"

#include <algorithm>

#include "nodes/select/fallback.h"
#include "tests/nodes/random_features.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::select {
namespace {

using Color = std::vector<int>;
const Color green{0, 255, 0};
const Color red{255, 0, 0};
const Color black{0, 0, 0};

// The colours in a row, followed by 40 pixels of `rest`.
Image row_of(std::vector<Color> colors, const Color& rest, Context& context) {
  colors.resize(colors.size() + 40, rest);
  const auto channels = static_cast<int>(rest.size());
  return Image(filled<Planes<std::uint8_t>>(Grid::picture(std::ssize(colors), 1), channels, context,
                                            [&](Index x, Index, int c) { return colors[x][c]; }),
               channels == 4);
}

struct Hints {
  Seeds fixed;
  Mask guess;
};

Hints make_hints(const Image& image, const Given& given, Context& context) {
  const Seeds fixed = fix_marks(image, given, context);
  return {fixed, first_guess(image, given.box, fixed, context)};
}

std::vector<int> first_seeds(const Image& photo, const Given& given, Context& context) {
  std::vector<int> seeds = make_hints(photo, given, context).fixed.data().to_vector<int>();
  EXPECT_EQ(std::count(seeds.end() - 30, seeds.end(), 0), 30);
  seeds.resize(seeds.size() - 40);
  return seeds;
}

TEST(Hints, FixWhatLiesOutsideTheBoxAndGuessItsInside) {
  TestContext context;
  const Box box{{-3, 1, 1, 1033, 2, 9}};
  const Hints hints =
      make_hints(random_planes(Grid::volume(1040, 4, 3), 1, context), {&box}, context);
  for_pixels(hints.fixed.grid(), [&](Index x, Index row) {
    const bool inside = x < 1030 && row > 4 && (row % 4 == 1 || row % 4 == 2);
    ASSERT_EQ(hints.fixed.at(x, row), inside ? 0 : 1);
    ASSERT_EQ(hints.guess.at(x, row), inside);
  });
}

TEST(Hints, GuessTheBorderAsBackgroundWhenTheBoxIsEverything) {
  TestContext context;
  const Box box{{0, 0, 3, 3}};
  const Hints hints = make_hints(random_planes(Grid::picture(3, 3), 1, context), {&box}, context);
  EXPECT_EQ(hints.fixed.data().to_vector<int>(), std::vector<int>(9));
  EXPECT_EQ(hints.guess.data().to_vector<int>(), (std::vector{0, 0, 0, 0, 1, 0, 0, 0, 0}));
}

TEST(Hints, LetStrokesOverrideATrimapWhichOverridesABox) {
  TestContext context;
  const Box box{{3, 0, 100, 1}};
  const Trimap trimap(row_of({{128}, {255}, {255}, {0}, {0}, {254}, {1}}, {128}, context));
  const Strokes strokes(row_of({black, black, red, black, green, black, black}, black, context));
  const Image photo = row_of(std::vector<Color>(7, {90}), {90}, context);
  on_every_simd_target([&] {
    EXPECT_EQ(first_seeds(photo, {&box, &strokes, &trimap}, context),
              (std::vector{1, 2, 1, 1, 2, 0, 0}));
  });
  EXPECT_EQ(make_hints(photo, {&box, &strokes, &trimap}, context).guess.at(1, 0), true);
}

TEST(Hints, ReadStrokesOnAnyCanvasEvenWhereThePhotoHasTheirColor) {
  TestContext context;
  const Color white{255, 255, 255};
  const Color yellow{255, 255, 0};
  const Image photo = row_of({green, red, white, black}, {9, 9, 200}, context);
  const std::vector<Strokes> layers{
      Strokes(row_of({green, {237, 28, 36}, {10, 30, 5}, yellow}, black, context)),
      Strokes(row_of({{34, 177, 76}, red, {225, 255, 225}, white}, white, context)),
      Strokes(row_of({{0, 255, 0, 255}, {255, 0, 0, 128}, {255, 0, 0, 10}, {0, 255, 0, 0}},
                     {255, 0, 0, 0}, context))};
  on_every_simd_target([&] {
    for (const Strokes& strokes : layers) {
      EXPECT_EQ(first_seeds(photo, {nullptr, &strokes}, context), (std::vector{2, 1, 0, 0}));
    }
  });
}

TEST(Hints, OnACopyOfThePhotoCountOnlyWhatWasPainted) {
  TestContext context;
  const Color grass{40, 160, 30};
  const Color cherry{230, 10, 10};
  const Color noisy_cherry{250, 0, 25};
  const Color edge_of_green_on_cherry{170, 70, 8};
  const Image photo = row_of({cherry, grass, cherry, cherry}, grass, context);
  const Strokes copy(
      row_of({green, red, noisy_cherry, edge_of_green_on_cherry}, {35, 172, 38}, context));
  on_every_simd_target([&] {
    EXPECT_EQ(first_seeds(photo, {nullptr, &copy}, context), (std::vector{2, 1, 0, 0}));
  });
}

TEST(Hints, SpreadOnePixelOfStrokeOverItsRegionAtAnyThreadCount) {
  TestContext context;
  const Grid grid = threaded_grid();
  const auto inside = [](Index x, Index y) { return x >= 30 && x < 270 && y >= 60 && y < 120; };
  const auto photo = filled<Features>(
      grid, 1, context, [&](Index x, Index y, int) { return inside(x, y) ? 200 : 50; });
  const Strokes dot(filled<Features>(grid, 3, context, [](Index x, Index y, int c) {
    return x == 40 && y == 70 && c == 1 ? 255 : 0;
  }));
  const Mask guess = make_hints(photo, {nullptr, &dot}, context).guess;
  Index wrong = 0;
  for_pixels(grid, [&](Index x, Index y) { wrong += guess.at(x, y) != inside(x, y) ? 1 : 0; });
  EXPECT_LT(wrong, 240 * 60 / 10);
  expect_same_at_any_thread_count("hints", {{"like", photo}, {"strokes", dot}});
}

TEST(Hints, TakeTransparentPixelsAsBackgroundOnRequest) {
  TestContext context;
  const Image photo = row_of({{9, 9, 9, 0}, {9, 9, 9, 1}, {9, 9, 9, 0}}, {9, 9, 9, 255}, context);
  const Strokes strokes(row_of({black, black, green}, black, context));
  EXPECT_EQ(first_seeds(photo, {.strokes = &strokes}, context), (std::vector{0, 0, 2}));
  EXPECT_EQ(first_seeds(photo, {.strokes = &strokes, .transparent = true}, context),
            (std::vector{1, 0, 2}));
}

TEST(Hints, SayWhatToGive) {
  TestContext context;
  const Image photo = row_of({}, {90}, context);
  expect_refusal("hints", {{"like", photo}}, "Give a box");
  expect_refusal("hints", {{"like", photo}, {"strokes", Strokes(row_of({}, black, context))}},
                 "has no marks");
  expect_refusal("hints", {{"like", photo}, {"strokes", Strokes(row_of({red}, black, context))}},
                 "'strokes' is 41x1, but 'image' is 40x1");
  const Image blue = row_of({{0, 0, 255}}, black, context);
  const Image wider = row_of({{9}}, {90}, context);
  const Box box{{5, 0, 20, 1}};
  expect_refusal("hints", {{"like", wider}, {"box", box}, {"strokes", Strokes(blue)}},
                 "no marks in the right colours");
  expect_refusal("hints", {{"like", wider}, {"trimap", Trimap(blue)}}, "has colours");
}

TEST(UnlessUniform, FallsBackFromAnEmptyOrFullMaskOnly) {
  TestContext context;
  const auto mask = [&](bool a, bool b) { return Mask(context.planes<bool>({{a}, {b}}), context); };
  const auto chosen = [&](bool a, bool b) {
    return unless_uniform(mask(a, b), mask(true, false), context).data().to_vector<int>();
  };
  EXPECT_EQ(chosen(false, true), (std::vector{0, 1}));
  EXPECT_EQ(chosen(false, false), (std::vector{1, 0}));
  EXPECT_EQ(chosen(true, true), (std::vector{1, 0}));
}

}  // namespace
}  // namespace kerf::select
