#include "nodes/select/tools/wand.h"

#include <algorithm>

#include "tests/nodes/plain_grid.h"
#include "tests/nodes/random_features.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::select {
namespace {

// Channels side by side and no padding, as files have them. `level(pixel, channel)` is 0 to 255.
template <class T, class Level>
Image interleaved_image(const Grid& grid, int channels, int gain, const Level& level) {
  std::vector<T> samples(grid.size() * channels);
  for (Index i = 0; i < std::ssize(samples); ++i) {
    samples[i] = static_cast<T>(gain * level(i / channels, i % channels));
  }
  Shape shape = grid.shape();
  shape.push_back(channels);
  return Image(Field(grid, Array::of(std::move(samples), shape)), false, Levels{0, 255.0 * gain});
}

Points points_on(const Grid& grid, const std::vector<Index>& pixels) {
  Points points{grid.rank(), {}};
  for (const Index pixel : pixels) {
    const auto at = coordinates(grid, pixel);
    points.coordinates.insert(points.coordinates.end(), at.begin(), at.begin() + grid.rank());
  }
  return points;
}

Flat plain_wand(const Grid& grid, const Flat& levels, const std::vector<Index>& pixels,
                int tolerance, bool contiguous) {
  const Index channels = std::ssize(levels) / grid.size();
  Flat selected(grid.size());
  for (const Index start : pixels) {
    Flat like(grid.size(), 1);
    for (Index i = 0; i < std::ssize(levels); ++i) {
      if (std::abs(levels[i] - levels[start * channels + i % channels]) > tolerance) {
        like[i / channels] = 0;
      }
    }
    const Flat parts = contiguous ? flood_filled(grid, like, false) : like;
    for (Index p = 0; p < grid.size(); ++p)
      selected[p] |= static_cast<int>(parts[p] == parts[start]);
  }
  return selected;
}

Flat wand_of(const Image& image, const Points& points, int tolerance, bool contiguous = true) {
  TestContext context(2);
  const auto outputs = context.run(
      "magic_wand",
      {{"image", image}, {"points", points}, {"tolerance", tolerance}, {"contiguous", contiguous}});
  return flat(outputs.get<Mask>("mask"));
}

TEST(Wand, AgreesWithAPlainFloodFillInEveryDtypeAndLayout) {
  for (const Grid& grid :
       {Grid::picture(1, 1), Grid::picture(1, 70), Grid::picture(128, 9), Grid::picture(150, 100),
        Grid::volume(67, 9, 12), Grid::volume(5, 40, 3)}) {
    for (int channels = 1; channels <= 5; ++channels) {
      // Levels on both sides of the tolerance, and about as many like pixels as just hold together.
      Random random(channels);
      Flat levels(grid.size() * channels);
      for (int& level : levels) {
        const bool unlike = random.uniform() < (grid.rank() == 3 ? 0.6 : 0.35) / channels;
        level = 100 + (random.uniform() < 0.5 ? -1 : 1) * (unlike ? 11 : 10);
      }
      const std::vector<Index> pixels{grid.size() / 2 + grid.width() / 3, 0, grid.size() - 1};
      for (const Index pixel : pixels) std::fill_n(&levels[pixel * channels], channels, 100);
      levels.back() = 255;
      const auto level = [&](Index pixel, Index c) { return levels[pixel * channels + c]; };
      TestContext context;
      const std::array<Image, 6> images{
          interleaved_image<std::uint8_t>(grid, channels, 1, level),
          interleaved_image<std::uint16_t>(grid, channels, 257, level),
          interleaved_image<std::int16_t>(grid, channels, 3, level),
          interleaved_image<float>(grid, channels, 1, level),
          interleaved_image<double>(grid, channels, 1, level),
          filled<Features>(grid, channels, context, [&](Index x, Index row, int c) {
            return level(row * grid.width() + x, c);
          })};
      for (const bool contiguous : {true, false}) {
        const Flat expected = plain_wand(grid, levels, pixels, 10, contiguous);
        on_every_simd_target([&] {
          for (const Image& image : images) {
            ASSERT_EQ(wand_of(image, points_on(grid, pixels), 10, contiguous), expected)
                << image.data().shape_text() << name_of(image.data().dtype());
          }
        });
      }
    }
  }
}

TEST(Wand, FollowsAWindingCorridorBothWays) {
  const Grid grid = Grid::picture(131, 101);
  const auto is_open = [&](Index pixel, Index /*channel*/) {
    const Index x = pixel % 131;
    return x % 2 == 0 || pixel / 131 == (x % 4 == 1 ? 0 : 100) ? 1 : 0;
  };
  const Image image = interleaved_image<std::uint8_t>(grid, 1, 1, is_open);
  EXPECT_EQ(wand_of(image, Points{2, {64, 50}}, 0), flat(image));
}

TEST(Wand, CrossesWideGroundAndGoesRoundWalls) {
  for (const Grid& grid : {Grid::picture(448, 150), Grid::volume(400, 12, 9)}) {
    Random random(5);
    Flat levels(grid.size());
    for (int wall = 0; wall < 90; ++wall) {
      const auto first = static_cast<Index>((grid.size() - 400) * random.uniform());
      std::fill_n(&levels[first], static_cast<Index>(400 * random.uniform()), 99);
    }
    const Image image = interleaved_image<std::uint8_t>(
        grid, 1, 1, [&](Index pixel, Index) { return levels[pixel]; });
    for (const Index pixel : {Index{200}, grid.size() / 2 + 200}) {
      EXPECT_EQ(wand_of(image, points_on(grid, {pixel}), 0),
                plain_wand(grid, levels, {pixel}, 0, true));
    }
  }
}

TEST(Wand, ComparesAlphaAndNoColourUnderAlphaZero) {
  const std::vector<std::uint8_t> samples{9, 0, 200, 0, 200, 20, 200, 255, 200, 240, 9, 255};
  const Image image(Field(Grid::picture(6, 1), Array::of(samples, {1, 6, 2})), true);
  EXPECT_EQ(wand_of(image, Points{2, {0, 0}}, 10), (Flat{1, 1, 0, 0, 0, 0}));
  EXPECT_EQ(wand_of(image, Points{2, {3, 0}}, 15), (Flat{0, 0, 0, 1, 1, 0}));
}

TEST(Wand, StopsAtANanAndRefusesAPointOnOne) {
  TestContext context;
  const Image image = filled<Features>(Grid::picture(70, 1), 1, context, [](Index x, Index, int) {
    return x == 3 || x == 66 ? std::nanf("") : 7;
  });
  on_every_simd_target([&] {
    EXPECT_EQ(std::ranges::count(wand_of(image, Points{2, {9, 0}}, 255), 1), 62);
  });
  EXPECT_ERROR(wand_of(image, Points{2, {3, 0}}, 0), "pixel 3,0 of the image is");
}

TEST(Wand, TakesTheNearestPixelAndRefusesPointsThatDoNotFit) {
  TestContext context;
  const Image image(context.planes<std::uint8_t>({{0, 100, 200}}));
  EXPECT_EQ(wand_of(image, Points{2, {0.6, -0.4, 2.9, 0.9}}, 0), (Flat{0, 1, 1}));
  EXPECT_EQ(wand_of(image, Points{}, 0), (Flat{0, 0, 0}));
  EXPECT_ERROR(wand_of(image, Points{2, {3, 0}}, 0), "point 3,0 lies outside");
  EXPECT_ERROR(wand_of(image, Points{2, {std::nan(""), 0}}, 0), "lies outside");
  EXPECT_ERROR(wand_of(image, Points{3, {0, 0, 0}}, 0), "have 3 coordinates each");
}

}  // namespace
}  // namespace kerf::select
