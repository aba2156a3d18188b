#include <gtest/gtest.h>
#include <kerf/testing.h>

namespace kerf {
namespace {

TEST(Array, ReadsAnyStrides) {
  std::vector<std::int16_t> stored{1, 2, 3, 4, 5, 6};
  const Array flipped = Array::view(0, &stored[2], KERF_INT16, {3, 2}, {-2, 6});
  EXPECT_EQ(flipped.to_vector<double>(), (std::vector<double>{3, 6, 2, 5, 1, 4}));
}

TEST(Array, HasAnAddressEvenWhenEmpty) {
  EXPECT_NE(Array::of(std::vector<double>{}).bytes(), nullptr);
}

TEST(Planes, ConvertOtherLayoutsOnceAndShareTheirOwn) {
  TestContext context(2);
  const Field packed(Grid::picture(2, 1),
                     Array::of(std::vector<std::uint8_t>{1, 2, 3, 4, 5, 6}, {1, 2, 3}));
  const Planes<float> planes(packed, context);
  EXPECT_EQ(planes.at(1, 0, 2), 6);
  EXPECT_EQ(planes.row(0, 1)[0], 2);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(planes.row(0, 1)) % KERF_ALIGNMENT, 0);
  EXPECT_EQ(Planes<float>(Field(planes.value()), context).row(0), planes.row(0));
}

TEST(Field, RefusesDataThatDoesNotFitItsGrid) {
  EXPECT_THROW(Field(Grid::picture(2, 3), Array::of(std::vector<int>(6), {2, 3})), Error);
}

TEST(Image, FindsWhiteFromItsData) {
  TestContext context;
  const auto levels = [&]<class T>(T a, T b) {
    const Levels found = Image(context.planes<T>({{a, b}})).levels(context);
    return std::pair(found.black, found.white);
  };
  EXPECT_EQ(levels(std::uint16_t{3}, std::uint16_t{90}), std::pair(0.0, 255.0));
  EXPECT_EQ(levels(std::uint16_t{3}, std::uint16_t{2048}), std::pair(0.0, 4095.0));
  EXPECT_EQ(levels(0.25F, 0.5F), std::pair(0.0, 1.0));
  EXPECT_EQ(levels(std::int16_t{-1000}, std::int16_t{400}), std::pair(-1000.0, 400.0));
}

TEST(Box, IsClippedAndTakesPercentages) {
  const Grid grid = Grid::picture(200, 100);
  const Region clipped = Box{{-5, 90, 20, 50}}.on(grid);
  EXPECT_EQ(clipped.begin, (std::array<Index, 3>{0, 90, 0}));
  EXPECT_EQ(clipped.end, (std::array<Index, 3>{15, 100, 1}));
  EXPECT_EQ((Box{{10, 10, 50, 50}, {1, 1, 1, 1}}.on(grid).size()), 100 * 50);
  EXPECT_THROW((Box{{200, 0, 5, 5}}.on(grid)), Error);
  EXPECT_THROW((Box{{5, 5, 0, 5}}.on(grid)), Error);
}

TEST(Context, ReducesInTheOrderOfTheChunks) {
  TestContext context(7);
  const auto digit = [](Index begin, Index /*end*/) { return concat(begin / 3); };
  const auto append = [](std::string& all, const std::string& part) { all += part; };
  EXPECT_EQ(context.reduce(29, 3, std::string(), digit, append), "0123456789");
}

}  // namespace
}  // namespace kerf
