#include <gtest/gtest.h>

#include "nodes/matting/alpha.h"
#include "nodes/matting/laplacian.h"
#include "tests/nodes/expect_error.h"
#include "tests/nodes/matting/scenes.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::matting {
namespace {

Image matte_of(const Image& image, const Shade& grays, TestContext& context) {
  const Trimap trimap = as_trimap(painted<std::uint8_t>(image.grid(), grays, context));
  return context.run("solve", {{"image", image}, {"trimap", trimap}}).get<Image>("alpha");
}

Image border_of(const Image& image, const Shade& mask, TestContext& context) {
  const Mask set(painted<bool>(image.grid(), mask, context), context);
  return context.run("border", {{"image", image}, {"mask", set}}).get<Image>("alpha");
}

double fur_trimap(Index x, Index y) {
  return FurBall::depth(x, y) > 6 ? 255 : FurBall::depth(x, y) < -18 ? 0 : 128;
}

// Adds the gradient of one window's term: the residuals of its ridge regression of alpha on colour.
void add_window_gradient(Patch& patch, Index center, double epsilon, std::vector<double>& sums) {
  const auto at = [&](int i) { return center + (i / 3 - 1) * patch.pitch() + i % 3 - 1; };
  std::array<std::array<double, 9>, 4> centered{};  // The colours, and then alpha.
  for (int c = 0; c < 4; ++c) {
    double mean = 0;
    for (int i = 0; i < 9; ++i) mean += patch.plane(c)[at(i)] / 9.0;
    for (int i = 0; i < 9; ++i) centered[c][i] = patch.plane(c)[at(i)] - mean;
  }
  std::array<double, 3> slope{};
  for (int step = 0; step < 600; ++step) {  // Coordinate descent.
    const int c = step % 3;
    double along = -epsilon * slope[c];
    double length = epsilon;
    for (int i = 0; i < 9; ++i) {
      along += centered[c][i] * centered[3][i];
      length += centered[c][i] * centered[c][i];
    }
    slope[c] += along / length;
    for (int i = 0; i < 9; ++i) centered[3][i] -= along / length * centered[c][i];
  }
  for (int i = 0; i < 9; ++i) sums[at(i)] += centered[3][i];
}

Patch random_patch(const Grid& grid, Context& context) {
  Patch patch(grid.width(), grid.height(), context);
  for (Index y = -Patch::reach; y < grid.height() + Patch::reach; ++y) {
    for (Index x = -Patch::segment; x <= grid.width(); x += Patch::segment) {
      const Patch::Segment segment{static_cast<std::int16_t>(x), static_cast<std::int16_t>(y)};
      patch.near.push_back(segment);
      if (x >= 0 && x < grid.width() && y >= 0 && y < grid.height()) patch.free.push_back(segment);
      for (int plane = 0; plane < Patch::links; ++plane) {
        std::fill_n(patch.plane(plane) + y * patch.pitch() + x, Patch::segment, 0.0F);
      }
    }
  }
  Random random(2);
  for_each_pixel(grid, [&](Index x, Index y) {
    const Index at = y * patch.pitch() + x;
    for (int c = 0; c < 3; ++c) patch.plane(c)[at] = 200 + random.below(6);
    patch.plane(Patch::alpha)[at] = random.below(2);
    patch.plane(Patch::weight)[at] = random.below(5) * 0.1F;
    patch.plane(Patch::pull)[at] = patch.plane(Patch::weight)[at] * random.below(2);
  });
  return patch;
}

TEST(Laplacian, LeavesNoGradientAtAFreePixel) {
  on_every_simd_target([] {
    TestContext context;
    const Grid grid = Grid::picture(32, 7);
    Patch patch = random_patch(grid, context);
    minimise(patch, {.epsilon = 2, .tolerance = 1e-6F});
    std::vector<double> gradient(grid.height() * patch.pitch());
    for_each_pixel(Grid::picture(30, 5), [&](Index x, Index y) {
      add_window_gradient(patch, (y + 1) * patch.pitch() + x + 1, 2, gradient);
    });
    for_each_pixel(grid, [&](Index x, Index y) {
      const Index at = y * patch.pitch() + x;
      const double alpha = patch.plane(Patch::alpha)[at];
      const double weight = patch.plane(Patch::weight)[at];
      const double slope = gradient[at] + weight * alpha - patch.plane(Patch::pull)[at];
      EXPECT_NEAR(weight > 0 ? slope : alpha * (1 - alpha), 0, 1e-4) << x << "," << y;
    });
  });
}

TEST(Matte, RecoversFurAndKeepsWhatIsCertain) {
  on_every_simd_target([] {
    TestContext context;
    const Image image = composite(FurBall::grid(), FurBall::alpha, 2, context);
    const Image alpha = matte_of(image, fur_trimap, context);
    for_each_pixel(image.grid(), [&](Index x, Index y) {
      ASSERT_NEAR(value_at(alpha, x, y), FurBall::alpha(x, y), fur_trimap(x, y) == 128 ? 0.06 : 0);
    });
  });
}

TEST(Matte, RecoversARampThatIsWiderThanATile) {
  TestContext context;
  const Grid grid = Grid::picture(401, 45);
  const Shade ramp = [](Index x, Index /*y*/) { return std::clamp((x - 90) / 220.0, 0.0, 1.0); };
  const Shade grays = [](Index x, Index /*y*/) { return x < 70 ? 0 : x > 330 ? 255 : 128; };
  const Image alpha = matte_of(composite(grid, ramp, 1, context), grays, context);
  EXPECT_LT(total_error(alpha, ramp) / grid.size(), 0.03);
}

TEST(Matte, IsTheSameOnAnyNumberOfThreads) {
  TestContext one(1);
  TestContext many(5);
  const Grid grid = Grid::picture(500, 340);
  const Shade fur = [](Index x, Index y) { return FurBall::alpha(x % 250, y % 230); };
  const Shade grays = [](Index x, Index y) { return fur_trimap(x % 250, y % 230); };
  const Shade core = [](Index x, Index y) { return FurBall::core(x % 250, y % 230); };
  const Image image = composite(grid, fur, 4, one);
  const Image matte = matte_of(image, grays, one);
  const Image border = border_of(image, core, one);
  EXPECT_EQ(total_error(matte_of(image, grays, many),
                        [&](Index x, Index y) { return value_at(matte, x, y); }),
            0);
  EXPECT_EQ(total_error(border_of(image, core, many),
                        [&](Index x, Index y) { return value_at(border, x, y); }),
            0);
}

TEST(Matte, RefusesAVolumeAndANaN) {
  TestContext context;
  const Shade grays = [](Index x, Index /*y*/) { return std::min<Index>(100 * x, 255); };
  const Shade broken = [](Index x, Index y) { return x == 1 && y == 2 ? std::nan("") : 0.5; };
  EXPECT_ERROR(
      matte_of(composite(Grid::volume(4, 4, 4), FurBall::core, 0, context), grays, context),
      "needs a picture");
  EXPECT_ERROR(
      matte_of(Image(painted<float>(Grid::picture(4, 4), broken, context)), grays, context),
      "pixel 1,2");
}

TEST(Border, FindsStrandsThatTheMaskLeftOut) {
  TestContext context;
  const Image image = composite(FurBall::grid(), FurBall::alpha, 2, context);
  const double hard =
      total_error(painted<float>(image.grid(), FurBall::core, context), FurBall::alpha);
  EXPECT_LT(total_error(border_of(image, FurBall::core, context), FurBall::alpha), hard / 6);
}

TEST(Border, ClearsTheGapsBetweenStrandsThatTheMaskTookIn) {
  TestContext context;
  const Image image = composite(FurBall::grid(), FurBall::alpha, 2, context);
  const Shade loose = [](Index x, Index y) { return FurBall::depth(x, y) > -5 ? 1 : 0; };
  const double hard = total_error(painted<float>(image.grid(), loose, context), FurBall::alpha);
  EXPECT_LT(total_error(border_of(image, loose, context), FurBall::alpha), hard / 4);
}

TEST(Border, KeepsACrispEdgeAndAThinWireInNoise) {
  TestContext context;
  const Shade shape = [](Index x, Index y) { return y == 40 ? 1 : FurBall::core(x, y); };
  const Image image = composite(FurBall::grid(), shape, 20, context);
  const Image alpha = border_of(image, shape, context);
  for_each_pixel(image.grid(), [&](Index x, Index y) {
    const bool near = std::abs(FurBall::depth(x, y)) < 3 || std::abs(y - 40) < 3;
    ASSERT_NEAR(value_at(alpha, x, y), shape(x, y), near ? 0.3 : 0) << x << "," << y;
  });
}

TEST(Border, FollowsTheMaskWhereNothingShowsAnEdge) {
  TestContext context;
  const Image image = composite(
      FurBall::grid(), [](Index, Index) { return 0; }, 8, context);
  const Image alpha = border_of(image, FurBall::core, context);
  for_each_pixel(image.grid(), [&](Index x, Index y) {
    if (std::abs(FurBall::depth(x, y)) < 1.5) return;
    ASSERT_NEAR(value_at(alpha, x, y), FurBall::core(x, y), 0.2) << x << "," << y;
  });
}

TEST(Border, KeepsMarksEvenAgainstTheMask) {
  TestContext context;
  const Grid grid = FurBall::grid();
  const Shade marks = [](Index /*x*/, Index y) { return y == 100 ? 1 : y == 130 ? 2 : 0; };
  const auto outputs = context.run(
      "border", {{"image", composite(grid, FurBall::alpha, 2, context)},
                 {"mask", Mask(painted<bool>(grid, FurBall::core, context), context)},
                 {"fixed", Seeds(painted<std::int32_t>(grid, marks, context), context)}});
  const auto alpha = outputs.get<Image>("alpha");
  for (Index x = 0; x < grid.width(); ++x) {
    ASSERT_EQ(value_at(alpha, x, 100), 0);
    ASSERT_EQ(value_at(alpha, x, 130), 1);
  }
}

TEST(Margin, ReachesAsFarAsASearchOfAllPixelsSays) {
  TestContext context;
  const Grid grid = Grid::picture(37, 23);
  const Shade shape = [](Index x, Index y) { return FurBall::core(4 * x, 6 * y); };
  const Mask mask(painted<bool>(grid, shape, context), context);
  const Grays trimap = trimap_of({mask, nullptr, 4.5, 2}, context);
  const Planes<float> alpha = feathered({mask, nullptr, 4.5, 2}, context);
  for_each_pixel(grid, [&](Index x, Index y) {
    const bool set = mask.at(x, y);
    bool near = false;
    for_each_pixel(grid, [&](Index i, Index j) {
      near |= mask.at(i, j) != set && std::hypot(i - x, j - y) <= (set ? 4.5 : 2);
    });
    ASSERT_EQ(trimap.at(x, y), near ? 128 : 255 * set);
    ASSERT_EQ(alpha.at(x, y) != set, near);
  });
}

}  // namespace
}  // namespace kerf::matting
