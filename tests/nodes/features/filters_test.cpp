#include "nodes/features/blur.h"
#include "nodes/features/gradient.h"
#include "nodes/features/histograms.h"
#include "nodes/features/resample.h"
#include "nodes/features/texture.h"
#include "tests/nodes/random_features.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::features {
namespace {

using Point = std::array<Index, 3>;

Index plain_mirror(Index at, Index length) {
  const Index period = std::max<Index>(1, 2 * length - 2);
  at = (at % period + period) % period;
  return at < length ? at : period - at;
}

// The sum of weight(offset) times the first channel there, over a box of that reach.
template <class Weight>
double plain_filter(const Planes<float>& plane, Index x, Index row, Point reach,
                    const Weight& weight) {
  const Grid& grid = plane.grid();
  double sum = 0;
  for (Index k = -reach[2]; k <= reach[2]; ++k) {
    for (Index j = -reach[1]; j <= reach[1]; ++j) {
      const float* line =
          plane.row(plain_mirror(row / grid.height() + k, grid.depth()) * grid.height() +
                    plain_mirror(row % grid.height() + j, grid.height()));
      for (Index i = -reach[0]; i <= reach[0]; ++i) {
        sum += weight(Point{i, j, k}) * line[plain_mirror(x + i, grid.width())];
      }
    }
  }
  return sum;
}

double plain_blur(const Planes<float>& plane, Index x, Index row, PerAxis sigmas) {
  Point reach{};
  for (int axis = 0; axis < 3; ++axis) reach[axis] = std::lround(std::ceil(3 * sigmas[axis]));
  double total = 0;
  const double sum = plain_filter(plane, x, row, reach, [&](Point at) {
    double square = 0;
    for (int axis = 0; axis < 3; ++axis) square += std::pow(at[axis] / sigmas[axis], 2);
    total += std::exp(-square / 2);
    return std::exp(-square / 2);
  });
  return sum / total;
}

// The first channel of `run()` is `expected(x, row)`, which is worked out only once.
template <class Run, class Expected>
void expect_on_every_target(const Grid& grid, double tolerance, const Run& run,
                            const Expected& expected) {
  std::vector<double> wanted;
  for_pixels(grid, [&](Index x, Index row) { wanted.push_back(expected(x, row)); });
  on_every_simd_target([&] {
    const Features found = run();
    for_pixels(grid, [&](Index x, Index row) {
      ASSERT_NEAR(found.at(x, row), wanted[row * grid.width() + x], tolerance) << grid.size_text();
    });
  });
}

Mask left_of(Index end, const Grid& grid, Context& context) {
  return filled<Mask>(grid, 1, context, [&](Index x, Index /*row*/, int /*c*/) { return x < end; });
}

TEST(Blur, EqualsThePlainConvolution) {
  TestContext context(2);
  for (const Grid& grid : awkward_grids()) {
    const Features noise = random_planes(grid, 1, context);
    expect_on_every_target(
        grid, 1e-3, [&] { return gaussian_blur(noise, 1.3, context); },
        [&](Index x, Index row) {
          return plain_blur(noise, x, row, {1.3, 1.3, 1.3});
        });
  }
}

TEST(Blur, ReachesEquallyFarAlongEachAxis) {
  TestContext context;
  const Features noise = random_planes(Grid({6, 9, 20}, {2, 0.5, 1}), 1, context);
  expect_on_every_target(
      noise.grid(), 1e-3, [&] { return gaussian_blur(noise, 2, context); },
      [&](Index x, Index row) {
        return plain_blur(noise, x, row, {1, 2, 0.5});
      });
}

TEST(Blur, StaysCloseToThePlainConvolutionWhenWide) {
  TestContext context;
  const Features ramp = filled<Features>(Grid::table(1500), 1, context, [](Index x, Index, int) {
    return x / 10.0 + (x % 300 < 100 ? 100 : 0);
  });
  expect_on_every_target(
      ramp.grid(), 0.5, [&] { return gaussian_blur(ramp, 70, context); },
      [&](Index x, Index row) {
        return plain_blur(ramp, x, row, {70, 0.1, 0.1});
      });
}

TEST(Filters, SeeNothingOfWhatIsOutsideTheMask) {
  TestContext context;
  const Grid grid = Grid::picture(70, 30);
  const Mask mask = left_of(41, grid, context);
  const auto scene = [&](float outside) {
    return filled<Features>(grid, 1, context,
                            [&](Index x, Index, int) { return x < 41 ? 90 : outside; });
  };
  for (const float outside : {0.0F, 1e12F, NAN}) {
    const auto run = [&](const char* node, const char* output) {
      return context.run(node, {{"image", scene(outside)}, {"mask", mask}}).get<Features>(output);
    };
    const std::array flat{run("gradient", "magnitude"), run("texture", "responses"),
                          run("texture", "energy")};
    const Features smooth = run("smooth", "features");
    for_pixels(Grid::picture(41, 30), [&](Index x, Index y) {
      ASSERT_NEAR(smooth.at(x, y), 90, 1e-3);
      for (const Features& none : flat) ASSERT_NEAR(none.at(x, y, none.channels() - 1), 0, 0.01);
    });
  }
  expect_refusal("smooth", {{"image", scene(NAN)}, {"mask", left_of(42, grid, context)}},
                 "pixel 41,0 of the image is NaN");
}

TEST(Gradient, IsTheSlopeOfARampUpToTheBorder) {
  TestContext context;
  const Grid grid({3, 4, 1030}, {2, 1, 1});
  const Features ramp = filled<Features>(grid, 2, context, [](Index x, Index row, int c) {
    return c == 0 ? 2 * x + 3 * (row % 4) : 12 * (row / 4);
  });
  expect_on_every_target(
      grid, 1e-4, [&] { return gradient_magnitude(ramp, {0}, context); },
      [](Index, Index) { return 7; });
  const Features slopes = gradient_components(ramp, {0}, context);
  for (int c = 0; c < 6; ++c) EXPECT_EQ(slopes.at(1024, 11, c), (std::array{2, 3, 0, 0, 0, 6}[c]));
}

TEST(Texture, EqualsThePlainCorrelationWithItsKernels) {
  TestContext context(2);
  for (const Grid& grid : {Grid::picture(1, 1), Grid::picture(33, 27), Grid::picture(1060, 2),
                           Grid({3, 4, 18}, {1.5, 1, 1})}) {
    const Features noise = random_planes(grid, 1, context);
    const std::vector<float> kernels = texture_kernels(grid).to_vector<float>();
    const Index depth = grid.rank() == 3 ? 12 : 0;
    // Each pixel checks another filter.
    const auto filter_at = [](Index x, Index row) { return static_cast<int>((x + 7 * row) % 24); };
    const auto run = [&] {
      const Features all = texture_responses(noise, nullptr, context);
      return filled<Features>(grid, 1, context, [&](Index x, Index row, int) {
        return all.at(x, row, filter_at(x, row));
      });
    };
    expect_on_every_target(grid, 1e-3, run, [&](Index x, Index row) {
      const float* middle = &kernels[(2 * filter_at(x, row) + 1) * kernels.size() / 48];
      return plain_filter(noise, x, row, {12, 12, depth},
                          [&](Point at) { return middle[at[0] + 25 * at[1] + 625 * at[2]]; });
    });
  }
}

TEST(Texture, KernelsAreTurnedDerivativesOfAGaussian) {
  const std::vector<double> kernels = texture_kernels(Grid::picture(1, 1)).to_vector<double>();
  for (int filter = 0; filter < 24; ++filter) {
    const double sigma = 1 << (filter / 8);
    const double angle = filter % 4 * std::numbers::pi / 4;
    double sum = 0;
    for (int i = 0; i < 625; ++i) {
      const int column = i % 25 - 12;
      const int row = i / 25 - 12;
      const double along = (column * std::cos(angle) + row * std::sin(angle)) / sigma;
      const double bell = std::exp(-(column * column + row * row) / (2 * sigma * sigma));
      const bool cut_off = std::max(std::abs(column), std::abs(row)) > 3 * sigma;
      const double expected = cut_off ? 0 : bell * (filter % 8 < 4 ? along : along * along - 1);
      ASSERT_NEAR(kernels[filter * 625 + i] * 2 * std::numbers::pi * sigma * sigma, expected, 0.02);
      sum += kernels[filter * 625 + i];
    }
    EXPECT_NEAR(sum, 0, 1e-6);
  }
}

TEST(Texture, AFlatPictureHasNoEnergyAtAll) {
  TestContext context;
  Planes<float> flat(Grid::picture(70, 50), context);
  for (Index y = 0; y < 50; ++y) std::fill_n(flat.row(y), 70, 253.0F);
  const Features energy = texture_energy(flat, 3, nullptr, context);
  for (Index i = 0; i < energy.grid().size() * texture_filters; ++i)
    ASSERT_EQ(energy.at(i % 70, i / 70 % 50, static_cast<int>(i / 3500)), 0);
}

TEST(Texture, EnergyFollowsItsFormula) {
  TestContext context(2);
  Random random(3);
  const Grid grid = Grid::picture(1100, 24);
  const Features stripes = filled<Features>(grid, 1, context, [&](Index x, Index y, int) {
    return 128 + 50 * std::sin(0.7 * static_cast<double>(x % 200 < 100 ? x : y)) +
           5 * normal(random);
  });
  const Features responses = texture_responses(stripes, nullptr, context);
  const Features strengths = filled<Features>(grid, 24, context, [&](Index x, Index y, int filter) {
    double total = 0;
    for (int c = 0; c < 24; ++c) total += std::abs(responses.at(x, y, c));
    return 100 * std::abs(responses.at(x, y, filter)) / (2 + total / 24);
  });
  Taps window = gaussian_taps(texture_window);
  window.repeats_border = true;
  const Features expected(grid, 24, context);
  for (int c = 0; c < 24; ++c) {
    filter_plane(plane_of(strengths, c, context), {window, window, gaussian_taps(0)},
                 plane_of(expected, c, context), context);
  }
  on_every_simd_target([&] {
    const Features energy = texture_energy(stripes, texture_window, nullptr, context);
    double error = 0;
    double size = 0;
    for_pixels(grid, [&](Index x, Index y) {
      for (int c = 0; c < 24; ++c) {
        error += std::pow(energy.at(x, y, c) - expected.at(x, y, c), 2);
        size += std::pow(expected.at(x, y, c), 2);
      }
    });
    EXPECT_LT(std::sqrt(error / size), 0.02);
  });
  expect_refusal("texture", {{"image", random_planes(Grid::table(9), 1, context)}}, "is a table");
}

TEST(Histograms, HoldEachWordsShareUnderTheMask) {
  TestContext context;
  const Grid grid = Grid::picture(60, 8);
  const Labels words = filled<Labels>(grid, 1, context, [](Index x, Index y, int) {
    return x >= 50 ? 99 : x < 25 ? 0 : 1 + (x + y) % 2;
  });
  const Mask mask = left_of(50, grid, context);
  const Features shares = word_histograms(words, {2, {}, &mask}, context);
  ASSERT_EQ(shares.channels(), 3);
  EXPECT_NEAR(shares.at(3, 3, 0), 1, 1e-5);
  EXPECT_NEAR(shares.at(49, 3, 1), 0.5, 0.01);
  EXPECT_NEAR(shares.at(25, 0, 0) + shares.at(25, 0, 1) + shares.at(25, 0, 2), 1, 1e-5);
  expect_refusal("histograms", {{"labels", words}, {"count", 3}},
                 "pixel 50,0 of the image has the label 99");
}

TEST(Resample, ShrinkingTakesMeansOverAreas) {
  TestContext context;
  const Features noise = random_planes(Grid::volume(75, 6, 4), 1, context);
  const Grid small = Grid::volume(50, 2, 2);
  expect_on_every_target(
      small, 1e-3, [&] { return resample(noise, small, context); },
      [&](Index x, Index row) {
        double sum = 0;
        for (Index i = 0; i < 18; ++i) {  // Three half pixels by three by two.
          sum += noise.at((3 * x + i % 3) / 2, (row / 2 * 2 + i / 9) * 6 + row % 2 * 3 + i / 3 % 3);
        }
        return sum / 18;
      });
}

TEST(Resample, EnlargingInterpolatesLinearly) {
  TestContext context;
  const Features ramp = filled<Features>(Grid::picture(40, 3), 1, context,
                                         [](Index x, Index y, int) { return x + 100 * y; });
  for (const Grid& large : {Grid::picture(1111, 7), Grid::picture(41, 3), Grid::picture(40, 6)}) {
    expect_on_every_target(
        large, 1e-3, [&] { return resample(ramp, large, context); },
        [&](Index x, Index y) {
          return std::clamp((x + 0.5) * 40 / large.width() - 0.5, 0.0, 39.0) +
                 100 * std::clamp((y + 0.5) * 3 / large.height() - 0.5, 0.0, 2.0);
        });
  }
}

TEST(Resample, KeepsLabelsAndTheGroundThatIsCovered) {
  TestContext context;
  const auto labels = random_planes<Labels>(Grid({5, 7}, {3, 3}), 1, context, 1e6);
  const auto large =
      context.run("resample_labels", {{"labels", labels}, {"scale", 3}}).get<Labels>("labels");
  EXPECT_EQ(large.grid().spacing(), (std::vector{1.0, 1.0}));
  EXPECT_EQ(large.grid().origin(), (std::vector{-1.0, -1.0}));
  const auto back =
      context.run("resample_labels", {{"labels", large}, {"like", labels}}).get<Labels>("labels");
  EXPECT_EQ(back.data().to_vector<int>(), labels.data().to_vector<int>());
  EXPECT_EQ(scaled_grid(Grid::picture(4000, 1), 1, 100).shape(), (Shape{1, 100}));
  expect_refusal("resample_labels", {{"labels", labels}, {"scale", 0}}, "scale is 0");
}

}  // namespace
}  // namespace kerf::features
