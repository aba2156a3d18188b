#include "nodes/clustering/kmeans/kmeans.h"

#include <set>

#include "nodes/clustering/kmeans/choose_k.h"
#include "nodes/clustering/labelling.h"
#include "nodes/clustering/model.h"
#include "nodes/features/describe.h"
#include "nodes/features/resample.h"
#include "tests/nodes/random_features.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::clustering {
namespace {

double squared_error(const Features& samples, const Clustering& found) {
  double sum = 0;
  for_pixels(samples.grid(), [&](Index x, Index y) {
    const float* center = &found.centers[Index{found.labels.at(x, y)} * samples.channels()];
    for (int c = 0; c < samples.channels(); ++c)
      sum += std::pow(samples.at(x, y, c) - center[c], 2);
  });
  return sum;
}

// Lloyd's two conditions: each sample has its nearest centre, and each centre is their mean.
void expect_fixed_point(const Features& samples, const Clustering& found) {
  const Index n = samples.channels();
  std::vector<double> residuals(found.centers.size());
  for_pixels(samples.grid(), [&](Index x, Index y) {
    const Index label = found.labels.at(x, y);
    std::vector<double> distances(found.centers.size() / n);
    for (Index i = 0; i < std::ssize(found.centers); ++i) {
      const double difference = samples.at(x, y, static_cast<int>(i % n)) - found.centers[i];
      distances[i / n] += difference * difference;
      if (i / n == label) residuals[i] += difference;
    }
    ASSERT_LE(distances.at(label), *std::min_element(distances.begin(), distances.end()) + 0.01);
  });
  EXPECT_NEAR(found.objective, squared_error(samples, found), 1e-5 * found.objective);
  for (const double residual : residuals) EXPECT_NEAR(residual / samples.grid().size(), 0, 0.05);
}

TEST(KMeans, EndsAtAFixedPointOfLloydsMethod) {
  TestContext context;
  on_every_simd_target([&] {
    for (const Grid& grid : awkward_grids()) {
      for (const int channels : {1, 3, 5}) {
        const Features samples = random_planes(grid, channels, context);
        expect_fixed_point(samples, kmeans(samples, {4, 1000, 0}, context));
      }
    }
  });
}

TEST(KMeans, NeverRaisesItsObjective) {
  TestContext context;
  const Features samples = random_planes(Grid::table(3000), 3, context);
  for (const Start start : {Start::plus_plus, Start::random}) {
    const auto history = learn_centers(Weighted(samples), {7, 9, 0, 0, start}, context).history;
    ASSERT_EQ(history.size(), 10);
    double before = INFINITY;
    for (int rounds = 0; rounds < 10; ++rounds) {
      const Clustering found = kmeans(samples, {7, rounds, 0, 0, start}, context);
      const double objective = squared_error(samples, found);
      EXPECT_NEAR(history[rounds], objective, 1e-5 * objective);
      EXPECT_LT(objective, before);
      before = objective;
    }
  }
}

// Waves, in which neighbours are alike and most centres need not be tried.
Features waves(const Grid& grid, int channels, Context& context) {
  return filled<Features>(grid, channels, context, [](Index x, Index row, int c) {
    return 50 * std::sin(x / (90.0 + 9 * c) + row / (2.0 + c));
  });
}

TEST(KMeans, TakesLloydsRoundsWithoutTryingEveryCenter) {
  TestContext context;
  const Features smooth = waves(Grid::picture(1100, 7), 9, context);
  const Features noise = random_planes(Grid::table(700), 9, context);
  on_every_simd_target([&] {
    for (const Features& samples : {smooth, noise}) {
      for (const int k : {7, 35}) {
        for (const int rounds : {1, 3, 8}) {
          const Clustering found = kmeans(samples, {k, rounds, 0}, context);
          EXPECT_NEAR(found.objective, squared_error(samples, found), 1e-5 * found.objective);
        }
        expect_fixed_point(samples, kmeans(samples, {k, 1000, 0}, context));
      }
    }
  });
}

TEST(Assign, LabelsAFinerGridAsItWouldTheInterpolatedSamples) {
  TestContext context;
  for (const auto& [coarse, fine] : {std::pair(Grid::picture(70, 30), Grid::picture(701, 203)),
                                     std::pair(Grid::volume(9, 5, 3), Grid::volume(40, 21, 7))}) {
    const Features samples = waves(coarse, 4, context);
    const Features enlarged = features::resample(samples, fine, context);
    const Model model{4, kmeans(samples, {5}, context).centers};
    const auto found =
        context.run("assign", {{"samples", samples}, {"model", model}, {"like", enlarged}});
    const Labels exact = apply_model(model, enlarged, nullptr, nullptr, context);
    const double error = squared_error(enlarged, {exact, model.centers});
    EXPECT_NEAR(squared_error(enlarged, {found.get<Labels>("labels"), model.centers}), error,
                1e-6 * error);
  }
}

TEST(KMeans, ReachesAFixedPointOfAllThePixelsFromTheDistinctOnes) {
  TestContext context;
  for (const int channels : {1, 2, 3}) {
    Random random(channels);
    const auto samples = filled<Features>(Grid::picture(201, 100), channels, context, [&](auto...) {
      return random.below(5) * random.below(9);
    });
    on_every_simd_target([&] {
      EXPECT_LT(merge_repeats(samples, context).grid().size(), 9000);
      expect_fixed_point(samples, kmeans(samples, {5, 1000, 0}, context));
    });
  }
}

TEST(KMeans, FindsAFewDistantSamplesAmongVeryMany) {
  TestContext context;
  Features samples = random_planes(Grid::table(50000), 4, context, 1);
  samples.at(31234, 0) = samples.at(77, 0) = 5000;
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    EXPECT_LT(kmeans(samples, {2, 0, 0, seed}, context).objective, 1e5);
  }
}

TEST(KMeans, KeepsTheBestRestartAndLeavesNoClusterEmpty) {
  TestContext context;
  const Features samples = random_planes(Grid::table(60), 2, context);
  int improved = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Clustering one = kmeans(samples, {25, 100, 0, seed, Start::random}, context);
    const double best = kmeans(samples, {25, 100, 0, seed, Start::random, 4}, context).objective;
    EXPECT_LE(best, one.objective);
    improved += best < one.objective ? 1 : 0;
    EXPECT_EQ(std::set(one.labels.row(0), one.labels.row(0) + 60).size(), 25);
  }
  EXPECT_GT(improved, 50);
}

TEST(ChooseK, CountsPlantedClustersAlsoInCopiedChannels) {
  TestContext context;
  Random random(1);
  for (const int k : {1, 2, 5}) {
    for (const bool copies : {false, true}) {
      double noise = 0;
      const auto samples =
          filled<Features>(Grid::table(2000), 3, context, [&](Index x, Index, int c) {
            if (c == 0 || !copies) noise = normal(random);
            return 10.0 * (x % k) * (x % k) + noise;
          });
      EXPECT_EQ(choose_k(samples, {8}, context), k);
    }
  }
}

TEST(Model, StatesItsCentersInTheFilesUnitsAndKeepsTheirScale) {
  TestContext context;
  const Image deep(context.planes<std::uint16_t>({{60000, 1000, 1002, 30000}}));
  const Image dim(context.planes<std::uint16_t>({{900, 20000, 0, 1000}}));
  const Features samples = features::describe(deep, {}, context);
  const auto learned = context.run("kmeans", {{"samples", samples}, {"k", 3}});
  const auto centers = learned.get<Array>("centers").to_vector<double>();
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(centers.at(i), (std::array{1001, 30000, 60000})[i], 0.01);
  const auto model = learned.get<Model>("model");
  const Features others =
      features::describe(dim, {.recipe = features::Recipe::read(model.recipe)}, context);
  EXPECT_EQ(apply_model(model, others, nullptr, nullptr, context).data().to_vector<int>(),
            (std::vector{0, 1, 0, 0}));
  EXPECT_ERROR(apply_model(model, random_planes(dim.grid(), 3, context), nullptr, nullptr, context),
               "these have 3");
}

TEST(Model, FollowsTheOrderOfTheSeedsAndObeysThem) {
  TestContext context;
  const Features samples(context.planes<float>({{10, 20, 200, 190, 30, 15}}), context);
  const Seeds seeds(context.planes<std::int32_t>({{7, 0, 3, 3, 3, 0}}), context);
  const Model model = model_from_seeds(samples, seeds, nullptr, context);
  EXPECT_EQ(model.centers, (std::vector<float>{140, 10}));
  EXPECT_EQ(apply_model(model, samples, &seeds, nullptr, context).data().to_vector<int>(),
            (std::vector{1, 1, 0, 0, 0, 1}));
}

TEST(KMeans, RecoversPlantedClustersFarFromZeroWithAnySeed) {
  TestContext context;
  Random random(3);
  const auto samples = filled<Features>(Grid::table(4000), 2, context, [&](Index x, Index, int c) {
    return 1e6 + 50.0 * (c == 0 ? x % 4 : x / 4 % 2) + normal(random);
  });
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    EXPECT_NEAR(kmeans(samples, {8, 100, 0, seed}, context).objective / 4000, 2, 0.1);
  }
}

TEST(KMeans, FindsNoMoreCentersThanThereAreDistinctSamples) {
  TestContext context;
  const auto samples =
      filled<Features>(Grid::picture(50, 3), 1, context, [](Index x, Index, int) { return x % 3; });
  const std::vector<float> centers = kmeans(samples, {10}, context).centers;
  EXPECT_EQ(std::multiset(centers.begin(), centers.end()), (std::multiset<float>{0, 1, 2}));
  EXPECT_TRUE(kmeans(Features(Grid::picture(0, 0), 3, context), {}, context).centers.empty());
}

TEST(KMeans, IgnoresWhatLiesOutsideTheMaskAndNamesANanInside) {
  TestContext context;
  const Grid grid = Grid::picture(1100, 3);
  Mask mask = filled<Mask>(grid, 1, context, [](Index x, Index y, int) { return (x + y) % 3 > 0; });
  const auto samples = filled<Features>(grid, 1, context, [&](Index x, Index y, int) {
    return mask.at(x, y) ? static_cast<float>(x % 2) : NAN;
  });
  on_every_simd_target([&] {
    const auto found = context.run("kmeans", {{"samples", samples}, {"mask", mask}});
    const auto labels = found.get<Labels>("labels");
    for_pixels(grid, [&](Index x, Index y) {
      ASSERT_EQ(labels.at(x, y), mask.at(x, y) ? samples.at(x, y) : 2);
    });
  });
  mask.at(1, 2) = true;
  expect_refusal("kmeans", {{"samples", samples}, {"mask", mask}}, "pixel 1,2 of the image is NaN");
}

TEST(Gather, TakesOneSampleFromEachEqualRun) {
  TestContext context;
  const Grid grid = Grid::picture(100, 60);
  const auto number = [](Index x, Index y, int) { return 100 * y + x; };
  const Labelling thirds(
      filled<Labels>(grid, 1, context, [&](Index x, Index y, int) { return number(x, y, 0) % 3; }));
  const Features some = gather(filled<Features>(grid, 1, context, number), thirds, 2, 200, context);
  ASSERT_EQ(some.grid().size(), 200);
  for (Index i = 0; i < 200; ++i) {
    EXPECT_EQ(static_cast<Index>(some.at(i, 0)) % 3, 2);
    EXPECT_EQ(static_cast<Index>(some.at(i, 0)) / 30, i);
  }
}

TEST(KMeans, IsTheSameAtAnyThreadCount) {
  TestContext context;
  const Features samples = random_planes(threaded_grid(), 3, context);
  const auto mask =
      filled<Mask>(threaded_grid(), 1, context, [](Index x, auto...) { return x > 9; });
  expect_same_at_any_thread_count("kmeans", {{"samples", samples}, {"iterations", 5}});
  expect_same_at_any_thread_count("kmeans", {{"samples", samples}, {"mask", mask}, {"k", 3}});
  expect_same_at_any_thread_count("kmeans", {{"samples", waves(threaded_grid(), 8, context)}});
}

}  // namespace
}  // namespace kerf::clustering
