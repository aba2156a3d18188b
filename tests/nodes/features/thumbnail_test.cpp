#include "nodes/features/thumbnail.h"

#include <numeric>

#include "nodes/features/resample.h"
#include "tests/nodes/random_features.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::features {
namespace {

// Packed, as files are.
template <class T>
Image packed_noise(const Grid& grid, int channels, double end, Context& context) {
  const Array planes = random_planes(grid, channels, context, end).data();
  const Shape shape(planes.shape().begin(), planes.shape().end());
  return Image(Field(grid, Array::of(planes.to_vector<T>(), shape)), channels == 4);
}

TEST(Thumbnail, HoldsTheMeansOfItsCropForAnyDtype) {
  TestContext context(2);
  const Grid grid = Grid::picture(1300, 40);
  const Box box{{110, 9, 1000, 20}};
  const Grid small = thumbnail_grid(grid, {&box, 0.1, 1800}, context);
  ASSERT_EQ(small.shape(), (Shape{6, 300}));
  EXPECT_EQ(small.origin(), (std::vector{8.5, 11.5}));
  EXPECT_EQ(small.spacing(), (std::vector{4.0, 4.0}));
  for (const Image& image : {packed_noise<std::uint8_t>(grid, 3, 255, context),
                             packed_noise<std::uint8_t>(grid, 4, 255, context),
                             packed_noise<std::uint16_t>(grid, 1, 4095, context),
                             packed_noise<float>(grid, 5, 1, context)}) {
    const Features full = image.features(context);
    on_every_simd_target([&] {
      const Features made = thumbnail({image, {}, context}, small, context);
      ASSERT_EQ(made.channels(), image.colors());
      for_pixels(small, [&](Index x, Index y) {
        const int c = static_cast<int>(x % made.channels());
        double sum = 0;
        for (int i = 0; i < 16; ++i) sum += full.at(10 + 4 * x + i % 4, 7 + 4 * y + i / 4, c);
        ASSERT_NEAR(made.at(x, y, c), sum / 16, 1e-3);
      });
    });
  }
}

TEST(Thumbnail, GrowsToHoldTheObjectsMarksOnlyWhereTheyStickOut) {
  TestContext context;
  const Grid grid = Grid::picture(100, 80);
  const Box box{{20, 20, 40, 20}};
  const auto marks = filled<Seeds>(grid, 1, context, [](Index x, Index y, int) {
    return x == 90 && y == 41 ? 2 : x == 0 ? 1 : 0;
  });
  const Grid crop = thumbnail_grid(grid, {.box = &box, .margin = 0.1, .cover = &marks}, context);
  EXPECT_EQ(crop.origin(), (std::vector{18.0, 16.0}));
  EXPECT_EQ(crop.shape(), (Shape{24, 79}));
}

TEST(Thumbnail, IsEnlargedOnlyOnRequestAndFindsABoxOfTheImage) {
  TestContext context;
  const Grid grid = Grid::picture(100, 80);
  const Box box{{20, 20, 40, 20}};
  EXPECT_EQ(thumbnail_grid(grid, {&box, 0.25, 7200}, context).shape(), (Shape{30, 60}));
  const Grid doubled = thumbnail_grid(grid, {&box, 0.25, 7200, true}, context);
  EXPECT_EQ(doubled.shape(), (Shape{60, 120}));
  const Region found = box_on(doubled, {{20, 25, 40, 25}, {1, 1, 1, 1}});
  EXPECT_EQ(found.begin, (std::array<Index, 3>{20, 10, 0}));
  EXPECT_EQ(found.end, (std::array<Index, 3>{100, 50, 1}));
}

TEST(Thumbnail, GoesBackToItsPlaceWithZerosAround) {
  TestContext context;
  const Grid grid = Grid::volume(50, 12, 6);
  // At the corner and the image's own scale, origin and spacing alone do not show a crop.
  for (const Region region : {Region{{0, 0, 0}, {20, 8, 4}}, Region{{22, 2, 2}, {46, 10, 6}}}) {
    for (const double scale : {1.0, 0.5}) {
      const Grid small = scaled_grid(cropped(grid, region), scale);
      const auto one = [](auto...) { return 1; };
      const Mask mask = resample(filled<Mask>(small, 1, context, one), grid, context);
      const Features ones = resample(filled<Features>(small, 1, context, one), grid, context);
      for_pixels(grid, [&](Index x, Index row) {
        const bool in = region.crosses_row(row, grid) && x >= region.begin[0] && x < region.end[0];
        ASSERT_EQ(mask.at(x, row), in);
        ASSERT_NEAR(ones.at(x, row), in ? 1 : 0, 1e-6);
      });
    }
  }
}

TEST(Thumbnail, NamesAPixelThatIsNotFinite) {
  TestContext context;
  Features image = random_planes(Grid::picture(30, 9), 1, context);
  image.at(17, 4) = std::nanf("");
  expect_refusal("thumbnail", {{"image", image}, {"box", Box{{10, 2, 15, 5}}}}, "pixel 17,4");
}

TEST(Footprints, ShiftALineByAlmostWholePixels) {
  std::vector<float> ramp(160);
  std::iota(ramp.begin(), ramp.end(), 0.0F);
  std::vector<float> shifted(128);
  gather_sum(ramp.data(), footprints(140, 128, {5 - 3e-15, 1}), 0, 128, shifted.data());
  for (Index x = 0; x < 128; ++x) EXPECT_NEAR(shifted[x], x + 5, 1e-3);
}

}  // namespace
}  // namespace kerf::features
