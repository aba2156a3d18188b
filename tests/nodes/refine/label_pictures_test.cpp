#include <map>
#include <set>

#include "nodes/refine/pictures/label_colors.h"
#include "tests/nodes/random_features.h"

namespace kerf::refine {
namespace {

Planes<std::uint8_t> drawn(const char* node, const std::vector<TestContext::Input>& inputs,
                           TestContext& context) {
  return {Field(context.run(node, inputs).record["picture"]), context};
}

Color color_at(const Planes<std::uint8_t>& picture, Index x, Index y) {
  return {picture.at(x, y, 0), picture.at(x, y, 1), picture.at(x, y, 2)};
}

TEST(LabelPictures, MeanColorsAreTheMeansUnderTheMask) {
  TestContext context(3);
  for (const auto& [grid, spread] :
       {std::pair{Grid::picture(1030, 140), 1}, {Grid::volume(9, 4, 3), 1 << 28}}) {
    const auto image = random_planes<Planes<std::uint8_t>>(grid, 3, context);
    const auto labels = filled<Labels>(grid, 1, context, [step = spread](Index x, Index y, int) {
      return ((x / 3 + y) % 7 - 3) * step;
    });
    const auto mask = filled<Mask>(grid, 1, context, [](Index x, Index, int) { return x != 4; });
    std::map<int, std::array<double, 2>> sums;
    for_pixels(grid, [&](Index x, Index y) {
      sums[labels.at(x, y)][0] += mask.at(x, y) * image.at(x, y, 2);
      sums[labels.at(x, y)][1] += mask.at(x, y);
    });
    const auto picture = drawn(
        "mean_colors", {{"image", Image(image)}, {"labels", labels}, {"mask", mask}}, context);
    for_pixels(grid, [&](Index x, Index y) {
      const auto [sum, area] = sums[labels.at(x, y)];
      ASSERT_NEAR(picture.at(x, y, 2), mask.at(x, y) ? sum / area : 0, 0.5);
    });
  }
}

TEST(LabelPictures, LabelsDifferInColourAndTheOneBeforeTheFirstIsBlack) {
  TestContext context;
  const auto labels =
      filled<Labels>(Grid::picture(100, 1), 1, context, [](Index x, Index, int) { return x; });
  for (const int first : {0, 1}) {
    const auto picture = drawn("label_colors", {{"labels", labels}, {"first", first}}, context);
    std::set<Color> colors;
    for (Index x = 0; x < 100; ++x) colors.insert(color_at(picture, x, 0));
    EXPECT_EQ(colors.size(), 100);
    EXPECT_EQ(color_at(picture, 0, 0) == Color{}, first == 1);
  }
}

TEST(LabelPictures, BoundariesTouchOnlyThePixelsBesideThem) {
  TestContext context(2);
  const Grid grid = Grid::picture(50, 90);
  const auto image = filled<Planes<std::uint8_t>>(grid, 3, context, [](auto...) { return 60; });
  const auto labels = filled<Labels>(grid, 1, context, [](Index x, Index y, int) {
    return (x < 24 ? 0 : 256) + (y < 64 ? 0 : 65536);
  });
  const auto picture = drawn("boundaries", {{"image", Image(image)}, {"labels", labels}}, context);
  for_pixels(grid, [&](Index x, Index y) {
    ASSERT_EQ(picture.at(x, y, 0) != 60, x == 23 || x == 24 || y == 63 || y == 64) << x << "," << y;
  });
}

// The mean place of the pixels in which one channel stands out.
std::array<double, 2> place_of(const Planes<std::uint8_t>& picture, int channel) {
  std::array<double, 3> sums{};
  for_pixels(picture.grid(), [&](Index x, Index y) {
    const Color color = color_at(picture, x, y);
    if (color[channel] < 60 + std::max(color[(channel + 1) % 3], color[(channel + 2) % 3])) return;
    sums = {sums[0] + x, sums[1] + y, sums[2] + 1};
  });
  return {sums[0] / sums[2], sums[1] / sums[2]};
}

TEST(LabelPictures, APlotShowsEachClusterWhereItLies) {
  TestContext context;
  Random random(1);
  const Grid grid = Grid::table(400);
  const auto labels = filled<Labels>(grid, 1, context, [](Index x, Index, int) { return x % 2; });
  for (const int channels : {1, 2, 5}) {
    const auto samples = filled<Features>(grid, channels, context, [&](Index x, Index, int) {
      return 100.0 * (x % 2) + normal(random);
    });
    Mixture mixture{channels, {0.5, 0.5}, std::vector(channels, 0.0)};
    mixture.means.resize(2 * mixture.means.size(), 100);
    for (int i = 0; i < 2 * channels * channels; ++i)
      mixture.covariances.push_back(i % (channels * channels) % (channels + 1) == 0);
    const auto picture =
        drawn("plot", {{"samples", samples}, {"labels", labels}, {"mixture", mixture}}, context);
    const auto red = place_of(picture, 0);
    const auto green = place_of(picture, 1);
    EXPECT_LT(red[0], 150);
    EXPECT_GT(green[0], 650);
    EXPECT_EQ(red[1] - green[1] > 400, channels == 2);
    expect_refusal("plot",
                   {{"samples", samples}, {"centers", Array::of(std::vector(6, 0.0), {2, 3})}},
                   "centers has the shape (2, 3)");
  }
}

}  // namespace
}  // namespace kerf::refine
