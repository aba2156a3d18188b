#include <gtest/gtest.h>
#include <kerf/random.h>
#include <kerf/testing.h>

#include <cmath>

#include "nodes/features/placement.h"
#include "nodes/view/marks.h"

namespace kerf::view {
namespace {

using Numbers = std::vector<int>;

Numbers unrolled(const Array& runs, Index width) {
  const Numbers pairs = runs.to_vector<int>();
  Numbers labels;
  for (std::size_t i = 0; i < pairs.size(); i += 2)
    labels.resize(labels.size() / width * width + pairs[i], pairs[i + 1]);
  return labels;
}

double distance_to_segment(double x, double y, const std::vector<double>& ends) {
  const double dx = ends[2] - ends[0];
  const double dy = ends[3] - ends[1];
  const double along =
      ((x - ends[0]) * dx + (y - ends[1]) * dy) / std::max(1e-9, dx * dx + dy * dy);
  const double t = std::clamp(along, 0.0, 1.0);
  return std::hypot(x - ends[0] - t * dx, y - ends[1] - t * dy);
}

class View : public testing::Test {
 protected:
  Mark line(int label, double width, const std::vector<double>& points) {
    return {Value::record("mark", {{"label", to_value(label)},
                                   {"width", to_value(width)},
                                   {"line", Points{2, points}.value()}}),
            grid, context};
  }
  // Long runs and short ones.
  Labels patches() {
    Labels labels(grid, context);
    for (Index y = 0, label = 0; y < grid.height(); ++y) {
      for (Index x = 0; x < grid.width(); ++x) {
        if (random.below(y + 2) == 0) label = random.below(4);
        labels.at(x, y) = static_cast<std::int32_t>(label);
      }
    }
    return labels;
  }

  TestContext context;
  Random random{1};
  Grid grid = Grid::picture(101, 70);
  Window all{grid, nullptr, 1};
};

TEST_F(View, ALineCoversThePixelsWithinHalfItsWidth) {
  for (int trial = 0; trial < 60; ++trial) {
    std::vector<double> ends(4);
    for (double& at : ends) at = static_cast<double>(random.below(130) - 15);
    if (trial % 3 > 0) ends[1 + trial % 3] = ends[trial % 3 - 1];  // Upright, or level.
    const double width = 2.01 + static_cast<double>(random.below(30));
    const Seeds seeds = paint_seeds(std::vector{line(7, width, ends)}, all, context);
    for (Index y = 0; y < grid.height(); ++y) {
      for (Index x = 0; x < grid.width(); ++x)
        ASSERT_EQ(seeds.at(x, y), distance_to_segment(x, y, ends) <= width / 2 ? 7 : 0) << trial;
    }
  }
}

TEST_F(View, LaterMarksLieOnTopInEveryForm) {
  const std::vector marks{line(2, 1, {0, 0, 2, 0}), line(1, 1, {1, 0}), line(0, 1, {2, 0})};
  const Box corner{{0, 0, 3, 1}};
  const Window window(grid, &corner, 1);
  EXPECT_EQ(paint_seeds(marks, window, context).data().to_vector<int>(), (Numbers{2, 1, 0}));
  EXPECT_EQ(paint_trimap(marks, window, context).data().to_vector<int>(), (Numbers{255, 0, 128}));
  EXPECT_EQ(paint_strokes(marks, window, context).data().to_vector<int>(),
            (Numbers{0, 255, 0, 255, 255, 0, 0, 255, 0, 0, 0, 0}));
}

TEST_F(View, RunsAndAreasShowTheMiddleOfEachCell) {
  const Labels labels = patches();
  const Value area = Value::record("mark", {{"runs", window_runs(labels, all, context).value()}});
  const std::vector marks{Mark(area, grid, context)};
  const Box part{{7, 3, 93, 65}};
  for (const Index step : {1, 2, 3, 8, 200}) {
    Numbers expected;
    for (Index y = 3; y < 68; y += step) {
      for (Index x = 7; x < 100; x += step) {
        expected.push_back(
            labels.at(std::min<Index>(x + step / 2, 99), std::min<Index>(y + step / 2, 67)));
      }
    }
    const Window window(grid, &part, step);
    EXPECT_EQ(unrolled(window_runs(labels, window, context), window.cells(0)), expected);
    EXPECT_EQ(paint_seeds(marks, window, context).data().to_vector<int>(), expected);
  }
  EXPECT_THROW(Mark(area, Grid::picture(101, 71), context), Error);
}

TEST_F(View, AThumbnailLiesInItsPlaceAndAnotherShapeInTheMiddle) {
  const Grid picture = Grid::picture(8, 2);
  const Window window(picture, nullptr, 1);
  const Grid placed =
      features::regridded(features::cropped(picture, {{2, 0, 0}, {6, 2, 1}}), {1, 2});
  const Field thumbnail(placed, context.planes<int>({{5, 6}}).data());
  EXPECT_EQ(unrolled(window_runs(thumbnail, window, context), 8),
            (Numbers{0, 0, 5, 5, 6, 6, 0, 0, 0, 0, 5, 5, 6, 6, 0, 0}));
  EXPECT_EQ(unrolled(window_runs(context.planes<int>({{1, 2}, {3, 4}}), window, context), 8),
            (Numbers{0, 0, 0, 1, 2, 0, 0, 0, 0, 0, 0, 3, 4, 0, 0, 0}));
}

TEST_F(View, ACellIsTheMeanOfItsPixelsByTheirAlpha) {
  const Image grey(context.planes<std::uint8_t>({{0, 10, 200}, {20, 30, 100}}));
  EXPECT_EQ(window_pixels(grey, {grey.grid(), nullptr, 2}, context).data().to_vector<int>(),
            (Numbers{15, 15, 15, 150, 150, 150}));
  const Image edge(
      Field(Grid::picture(2, 1), Array::of<std::uint8_t>({90, 60, 30, 200, 0, 0, 0, 0}, {1, 2, 4})),
      true);
  EXPECT_EQ(window_pixels(edge, {edge.grid(), nullptr, 2}, context).data().to_vector<int>(),
            (Numbers{90, 60, 30, 100}));
}

TEST_F(View, OnlyPicturesAreShown) {
  EXPECT_THROW(Window(Grid::volume(4, 4, 4), nullptr, 1), Error);
  EXPECT_THROW(window_pixels(Image(patches()), all, context), Error);
  EXPECT_THROW(line(1, 3, {1e300, 0}), Error);
}

}  // namespace
}  // namespace kerf::view
