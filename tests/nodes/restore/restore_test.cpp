#include <gtest/gtest.h>
#include <kerf/random.h>
#include <kerf/testing.h>

#include <cmath>
#include <numbers>

#include "nodes/restore/inpaint.h"
#include "nodes/restore/noise.h"
#include "nodes/restore/windows.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::restore {
namespace {

// Adds uniform noise of that standard deviation to `shape(x, row)`.
template <class Shape>
Features drawn(const Grid& grid, int channels, double noise, Context& context, const Shape& shape) {
  Features made(grid, channels, context);
  Random random(channels);
  for (Index i = 0; i < grid.size() * channels; ++i) {
    const Index x = i % grid.width();
    const Index row = i / grid.width() % grid.rows();
    made.at(x, row, static_cast<int>(i / grid.size())) =
        static_cast<float>(shape(x, row) + noise * std::sqrt(12.0) * (random.uniform() - 0.5));
  }
  return made;
}

double stripes(Index x, Index y) { return 100 + 50 * std::sin(static_cast<double>(x + 2 * y) / 3); }
double flat(Index /*x*/, Index /*y*/) { return 100; }

double distance(const Features& a, const Features& b) {
  double sum = 0;
  for (Index row = 0; row < a.grid().rows(); ++row) {
    for (Index x = 0; x < a.grid().width(); ++x) sum += std::pow(a.at(x, row) - b.at(x, row), 2);
  }
  return std::sqrt(sum / static_cast<double>(a.grid().size()));
}

double cosine(int size, Index frequency, Index at) {
  return std::sqrt((frequency == 0 ? 1.0 : 2.0) / size) *
         std::cos(std::numbers::pi * static_cast<double>(frequency * (2 * at + 1)) / (2 * size));
}

// Of a picture with three channels, in the window from `left` and `top` on.
double coefficient(const Features& image, Index left, Index top, int k, int u, int v) {
  const auto inside = [](Index at, Index size) {
    return at < 0 ? -1 - at : std::min(at, 2 * size - 1 - at);
  };
  double sum = 0;
  for (int i = 0; i < 3 * 64; ++i) {
    sum += cosine(3, k, i / 64) * cosine(8, u, i / 8 % 8) * cosine(8, v, i % 8) *
           image.at(inside(left + i % 8, image.grid().width()),
                    inside(top + i / 8 % 8, image.grid().height()), i / 64);
  }
  return sum;
}

// The last channel of one pixel, window by window.
double plainly_sparsified(const Features& image, const SparsifyOptions& options, Index x, Index y) {
  double result = 0;
  for (int k = 0; k < 3; ++k) {
    double sum = 0;
    double total = 0;
    for (Index window = 0; window < 64; ++window) {
      const Index left = x - window % 8;
      const Index top = y - window / 8;
      if ((top + options.phase + 8) % options.row_step != 0) continue;
      double pixel = 0;
      double count = 0;
      for (int i = 0; i < 64; ++i) {
        const double own = coefficient(image, left, top, k, i / 8, i % 8);
        double gain = std::abs(own) > options.threshold ? 1 : 0;
        if (options.pilot != nullptr) {
          const double guess = coefficient(*options.pilot, left, top, k, i / 8, i % 8);
          gain = 1 / (1 + std::pow(options.threshold / guess, 2));
        }
        if (i == 0) gain = 1;
        pixel += gain * own * cosine(8, i / 8, y - top) * cosine(8, i % 8, x - left);
        count += gain;
      }
      sum += pixel / count;
      total += 1 / count;
    }
    result += cosine(3, k, 2) * sum / total;
  }
  return result;
}

TEST(Sparsify, IsTheWeightedMeanOfItsWindowsAtBordersAndAcrossTiles) {
  TestContext context;
  const Grid grid = Grid::picture(251, 101);
  const Features image = drawn(grid, 3, 10, context, stripes);
  const Features pilot = drawn(grid, 3, 2, context, stripes);
  for (const SparsifyOptions& options : {SparsifyOptions{15, 8, 3}, {9, 4, 2, &pilot}}) {
    for (const auto& at : {std::pair{0, 0}, {239, 96}, {240, 95}, {250, 100}}) {
      const double expected = plainly_sparsified(image, options, at.first, at.second);
      on_every_simd_target([&] {
        Features found(grid, 3, context);
        sparsify(image, options, found, context);
        EXPECT_NEAR(found.at(at.first, at.second, 2), expected, 1e-3);
      });
    }
  }
}

TEST(Denoise, RemovesMostNoiseFromAnyShapeOfGrid) {
  TestContext context;
  for (const Grid& grid :
       {Grid::picture(50, 30), Grid::picture(1, 300), Grid::table(300), Grid::volume(20, 9, 7)}) {
    for (const int channels : {1, 2, 5}) {
      const Features clean = denoise(drawn(grid, channels, 10, context, flat), 10, context);
      EXPECT_LT(distance(clean, drawn(grid, 1, 0, context, flat)), 5) << grid.size_text();
    }
  }
}

TEST(Inpaint, MendsStripesBetterThanStraightLinesAndKeepsWhatIsKnown) {
  TestContext context;
  const Grid grid = Grid::picture(60, 40);
  const auto is_known = [](Index x, Index y) { return x < 28 || x > 31 || y < 5 || y > 34; };
  Mask known(grid, context);
  for (Index i = 0; i < grid.size(); ++i) known.at(i % 60, i / 60) = is_known(i % 60, i / 60);
  const Features scratched = drawn(
      grid, 1, 0, context, [&](Index x, Index y) { return is_known(x, y) ? stripes(x, y) : NAN; });
  const Features filled = inpaint(scratched, known, 0, context);
  const Features truth = drawn(grid, 1, 0, context, stripes);
  const Features bridged = drawn(grid, 1, 0, context, [&](Index x, Index y) {
    if (is_known(x, y)) return stripes(x, y);
    return std::lerp(stripes(27, y), stripes(32, y), static_cast<double>(x - 27) / 5);
  });
  EXPECT_LT(distance(filled, truth), 0.9 * distance(bridged, truth));
  for (Index i = 0; i < grid.size(); ++i) {
    const Index x = i % 60;
    const Index y = i / 60;
    ASSERT_TRUE(!is_known(x, y) || filled.at(x, y) == truth.at(x, y)) << x << "," << y;
  }
}

TEST(Noise, IsFoundOnASlopeAndInOneRow) {
  TestContext context;
  for (const Index height : {1, 100}) {
    const Features image = drawn(Grid::picture(10000 / height, height), 1, 10, context,
                                 [](Index x, Index /*y*/) { return static_cast<double>(x); });
    EXPECT_NEAR(estimate_noise(image, nullptr, context), 10, 1.5);  // It is not quite Gaussian.
  }
}

}  // namespace
}  // namespace kerf::restore
