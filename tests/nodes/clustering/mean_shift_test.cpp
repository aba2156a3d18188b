#include "nodes/clustering/mean_shift/mean_shift.h"

#include <numeric>

#include "nodes/clustering/mean_shift/bandwidth.h"
#include "nodes/clustering/mean_shift/modes.h"
#include "nodes/clustering/mean_shift/zones.h"
#include "tests/nodes/random_features.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::clustering {
namespace {

// x, y, z and the channels.
std::vector<double> joint_at(const Features& samples, Index x, Index row) {
  const Index height = samples.grid().height();
  const Index z = row / height;
  std::vector<double> point{1.0 * x, 1.0 * (row % height), 1.0 * z};
  for (int c = 0; c < samples.channels(); ++c) point.push_back(samples.at(x, row, c));
  return point;
}

// One step from the definition. `spatial` is for x, y and z.
std::vector<double> plain_step(const std::vector<std::vector<double>>& points,
                               const std::vector<double>& at, const std::array<double, 3>& spatial,
                               const MeanShiftOptions& options) {
  const bool gaussian = options.kernel == Kernel::gaussian;
  std::vector<double> sum(at.size());
  double total = 0;
  for (const std::vector<double>& point : points) {
    double farthest = 0;
    std::array<double, 2> squares{};
    for (std::size_t i = 0; i < at.size(); ++i) {
      const double gap = (point[i] - at[i]) / (i < 3 ? spatial[i] : options.range);
      if (i < 3) farthest = std::max(farthest, std::abs(gap));
      squares[i < 3 ? 0 : 1] += gap * gap;
    }
    if (farthest > (gaussian ? 2 : 1) || squares[1] > (gaussian ? 9 : 1)) continue;
    const double weight = gaussian ? std::exp(-(squares[0] + squares[1]) / 2) : 1;
    total += weight;
    for (std::size_t i = 0; i < at.size(); ++i) sum[i] += weight * point[i];
  }
  for (double& term : sum) term /= total;
  return total > 0 ? sum : at;
}

// On noise, a pixel at the edge of a window now and then sends a climb elsewhere. So it is the
// median that must be within the rounding, and the mean well below the range.
void expect_plain_filter(const Features& samples, const MeanShiftOptions& options,
                         Context& context) {
  const Grid& grid = samples.grid();
  std::array<double, 3> spatial{1, 1, 1};
  for (int axis = 0; axis < grid.rank(); ++axis) {
    spatial[axis] = options.spatial / grid.spacing()[grid.rank() - 1 - axis];
  }
  std::vector<std::vector<double>> points;
  for_pixels(grid, [&](Index x, Index row) { points.push_back(joint_at(samples, x, row)); });
  const std::size_t stride = 1 + points.size() / 97;
  std::vector<std::vector<double>> ends;
  for (std::size_t i = 0; i < points.size(); i += stride) {
    std::vector<double>& at = ends.emplace_back(points[i]);
    for (int step = 0; step < options.iterations; ++step)
      at = plain_step(points, at, spatial, options);
  }
  on_every_simd_target([&] {
    const Features modes = mean_shift_filter(samples, nullptr, nullptr, options, context).modes;
    std::vector<double> errors;
    for (std::size_t n = 0; n < ends.size(); ++n) {
      const auto i = static_cast<Index>(n * stride);
      const std::vector<double> found = joint_at(modes, i % grid.width(), i / grid.width());
      double& error = errors.emplace_back();
      for (std::size_t c = 3; c < found.size(); ++c)
        error = std::max(error, std::abs(found[c] - ends[n][c]));
    }
    std::sort(errors.begin(), errors.end());
    SCOPED_TRACE(concat(grid.size_text(), " with ", samples.channels(), " channels"));
    EXPECT_LT(errors[errors.size() / 2], 0.005 * options.range);
    EXPECT_LT(std::accumulate(errors.begin(), errors.end(), 0.0) / errors.size(),
              0.02 * options.range);
  });
}

TEST(MeanShift, MatchesItsDefinition) {
  TestContext context;
  std::vector<Grid> grids = awkward_grids();
  grids.emplace_back(Shape{5, 9, 11}, std::vector{2.5, 1.0, 1.0});
  for (const Grid& grid : grids) {
    for (const int channels : {1, 2, 3}) {
      for (const Kernel kernel : {Kernel::flat, Kernel::gaussian}) {
        expect_plain_filter(random_planes(grid, channels, context, 60), {4.3, 25, kernel, 3, 0},
                            context);
      }
    }
  }
}

TEST(MeanShift, MatchesItWithATallWindowAndWithANarrowRange) {
  TestContext context;
  Features samples = random_planes(Grid::picture(40, 61), 3, context, 60);
  expect_plain_filter(samples, {25, 30, Kernel::flat, 2, 0}, context);
  samples.at(3, 3) = 1e5;
  expect_plain_filter(samples, {8, 30, Kernel::flat, 2, 0}, context);
}

TEST(MeanShift, AveragesOtherColorsAndIgnoresNanOutsideTheMask) {
  TestContext context;
  const Grid grid = Grid::picture(45, 20);
  const auto mask = filled<Mask>(grid, 1, context, [](Index x, Index y, int) { return x != y; });
  const auto halves = [&](int channels, float left, float right) {
    return filled<Features>(grid, channels, context, [&](Index x, Index y, int) {
      return x == y ? NAN : x < 20 ? left : right;
    });
  };
  const Features colors = halves(2, 7, 9);
  on_every_simd_target([&] {
    const Filtered found = mean_shift_filter(halves(3, 0, 200), &colors, &mask, {}, context);
    const Features means(found.colors.value_or(found.modes), context);
    for_pixels(grid, [&](Index x, Index y) {
      ASSERT_EQ(found.modes.at(x, y, 2), x == y || x < 20 ? 0 : 200);
      ASSERT_EQ(means.at(x, y, 1), x == y ? 0 : x < 20 ? 7 : 9);
    });
  });
  expect_refusal("mean_shift", {{"samples", colors}, {"range", 5}},
                 "pixel 0,0 of the image is NaN");
}

TEST(LinkModes, AgreesWithSpreadingTheLeastLabel) {
  TestContext context;
  for (const Grid& grid : awkward_grids()) {
    const Features modes = random_planes(grid, 1, context);
    const auto mask =
        filled<Mask>(grid, 1, context, [](Index x, Index y, int) { return x % 7 != y; });
    const Index width = grid.width();
    const auto linked = [&](Index a, Index b) {
      return mask.at(a % width, a / width) && mask.at(b % width, b / width) &&
             std::abs(modes.at(a % width, a / width) - modes.at(b % width, b / width)) <= 70;
    };
    std::vector<Index> first(grid.size());
    std::iota(first.begin(), first.end(), 0);
    for (std::vector<Index> before; before != first;) {
      before = first;
      for (Index i = 0; i < grid.size(); ++i) {
        for (const auto& [step, length] : {std::pair{Index{1}, width},
                                           {width, grid.height()},
                                           {width * grid.height(), grid.depth()}}) {
          if (i / step % length > 0 && linked(i, i - step))
            first[i] = first[i - step] = std::min(first[i], first[i - step]);
        }
      }
    }
    std::vector<std::int32_t> expected(grid.size());
    for (Index i = 0, count = 0; i < grid.size(); ++i) {
      if (mask.at(i % width, i / width)) expected[i] = first[i] == i ? ++count : expected[first[i]];
    }
    on_every_simd_target([&] {
      EXPECT_EQ(link_neighbours(modes, 70, &mask, context).data().to_vector<std::int32_t>(),
                expected);
    });
  }
}

TEST(LinkModes, MakesMoreThan65535Regions) {
  TestContext context;
  const auto board = filled<Features>(Grid::picture(300, 300), 1, context,
                                      [](Index x, Index y, int) { return (x + y) % 2; });
  EXPECT_EQ(link_neighbours(board, 0.5, nullptr, context).at(299, 299), 90000);
}

// Sample x is of the cluster x % 3, whose mean is `offset` + 20 * (x % 3) in every channel.
Features three_blobs(Index size, int channels, double offset, Context& context) {
  Random random(size);
  return filled<Features>(Grid::table(size), channels, context, [&](Index x, auto...) {
    return offset + 20.0 * (x % 3) + normal(random);
  });
}

void expect_three_basins(const Features& samples, double offset, const char* kernel) {
  TestContext context;
  const auto found =
      context.run("find_modes", {{"samples", samples}, {"kernel", kernel}, {"min_area", 10}});
  const auto centers = found.get<Array>("centers").to_vector<double>();
  ASSERT_EQ(centers.size(), 3 * samples.channels());
  for (Index i = 0; i < std::ssize(centers); ++i) {
    const Index cluster = i / samples.channels();
    EXPECT_NEAR(centers[i], offset + 20.0 * cluster, 0.5);
  }
  const auto labels = found.get<Labels>("labels");
  for_pixels(samples.grid(), [&](Index x, Index) { ASSERT_EQ(labels.at(x, 0), x % 3); });
}

TEST(FindModes, RecoversPlantedClustersOneByOneInCubesAndAroundSamples) {
  TestContext context;
  on_every_simd_target([&] {
    expect_three_basins(three_blobs(601, 2, 1e5, context), 1e5, "flat");
    expect_three_basins(three_blobs(601, 2, 0, context), 0, "gaussian");
  });
  expect_three_basins(three_blobs(30000, 2, -50, context), -50, "flat");
  expect_three_basins(three_blobs(4500, 20, 0, context), 0, "flat");
}

TEST(FindModes, NeverLowersTheGaussianDensityAlongAClimb) {
  TestContext context;
  const Features samples = random_planes(Grid::table(80), 1, context);
  const auto density = [&](double at) {
    double sum = 0;
    for (Index x = 0; x < 80; ++x) sum += std::exp(-std::pow((samples.at(x, 0) - at) / 9, 2) / 2);
    return sum;
  };
  const Basins basins = find_basins(samples, {9, Kernel::gaussian, 1000, 1e-5}, context);
  for (Index x = 0; x < 80; ++x) {
    const std::vector<float>& path = basins.climbs.at(x).path;
    EXPECT_EQ(path[0], samples.at(x, 0));
    for (std::size_t i = 1; i < path.size(); ++i)
      ASSERT_GE(density(path[i]) + 1e-6, density(path[i - 1]));
  }
  for (const float mode : basins.modes) {
    EXPECT_GT(density(mode), std::max(density(mode - 0.1), density(mode + 0.1)));
  }
}

TEST(Bandwidth, IsPositiveOnAFlatImage) {
  TestContext context;
  const auto flat = filled<Features>(Grid::picture(30, 30), 3, context, [](auto...) { return 5; });
  EXPECT_GT(estimate_bandwidth(flat, Kernel::flat, context), 0);
  EXPECT_GT(estimate_range(flat, nullptr, context), 0);
}

}  // namespace
}  // namespace kerf::clustering
