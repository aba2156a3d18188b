#include "nodes/mixture/gaussians/gmm.h"

#include <numeric>

#include "nodes/features/recipe.h"
#include "nodes/features/resample.h"
#include "nodes/mixture/gaussians/classify.h"
#include "tests/nodes/mixture/histories.h"
#include "tests/nodes/plain_mixture.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::mixture {
namespace {

// Replaces `shares` with the posterior, and returns the log-likelihood.
double plain_posterior(const Mixture& mixture, const Features& samples, Index x, Index row,
                       bool hard, std::vector<double>& shares) {
  shares.resize(mixture.components());
  for (Index k = 0; k < std::ssize(shares); ++k)
    shares[k] = plain_cost(mixture, k, samples, x, row);
  const double least = *std::min_element(shares.begin(), shares.end());
  for (double& share : shares) share = hard && share > least ? 0 : std::exp(least - share);
  const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= sum;
  return std::log(sum) - least;
}

// One round by the textbook. Returns the mean log-likelihood before it.
double plain_round(Mixture& mixture, const Features& samples, bool hard) {
  const int n = mixture.channels;
  const auto count = static_cast<double>(samples.grid().size());
  Mixture sums{n, std::vector<double>(mixture.weights.size()),
               std::vector<double>(mixture.means.size()),
               std::vector<double>(mixture.covariances.size())};
  double likelihood = 0;
  std::vector<double> shares;
  for_pixels(samples.grid(), [&](Index x, Index row) {
    likelihood += plain_posterior(mixture, samples, x, row, hard, shares);
    for (Index i = 0; i < std::ssize(sums.covariances); ++i) {
      const double term = shares[i / n / n] * samples.at(x, row, i / n % n);
      sums.covariances[i] += term * samples.at(x, row, i % n);
      if (i % n == 0) sums.means[i / n] += term;
    }
    add_each(sums.weights, shares);
  });
  for (Index i = 0; i < std::ssize(sums.means); ++i) sums.means[i] /= sums.weights[i / n];
  for (Index i = 0; i < std::ssize(sums.covariances); ++i) {
    sums.covariances[i] = sums.covariances[i] / sums.weights[i / n / n] -
                          sums.means[i / n] * sums.means[i / n / n * n + i % n];
  }
  for (double& weight : sums.weights) weight /= count;
  mixture = sums;
  return likelihood / count;
}

double largest_gap(const std::vector<double>& a, const std::vector<double>& b) {
  double gap = a.size() == b.size() ? 0 : HUGE_VAL;
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (!(std::abs(a[i] - b[i]) <= gap)) gap = std::abs(a[i] - b[i]);
  }
  return gap;
}

// Half are round about 40, a third correlated about 120, and a sixth tight about 200.
Features three_clouds(const Grid& grid, int channels, Context& context, double offset = 0) {
  Random random(3);
  double common = 0;
  return filled<Features>(grid, channels, context, [&](Index x, Index, int c) {
    if (c == 0) common = normal(random);
    const double own = normal(random);
    return offset + (x % 6 < 3   ? 40 + 10 * own
                     : x % 6 < 5 ? 120 + 8 * common + 6 * own
                                 : 200 + 3 * own);
  });
}

TEST(Gmm, TakesTheTextbooksRoundOfSoftAndHardEm) {
  TestContext context;
  for (const int channels : {1, 3, 4, 8}) {
    // Spread out in the first channel, so that a round leaves the components in their order.
    Features samples = random_planes(Grid::picture(1030, 2), channels, context, 100);
    for_pixels(samples.grid(), [&](Index x, Index y) { samples.at(x, y) += x / 4.0F; });
    for (const bool hard : {false, true}) {
      on_every_simd_target([&] {
        GmmOptions options{.components = 3, .hard = hard, .restarts = 1, .em = {0, 0}};
        Mixture plain = fit_gmm(samples, nullptr, options, context).mixture;
        const double before = plain_round(plain, samples, hard);
        options.em.max_iterations = 1;
        const Gmm after = fit_gmm(samples, nullptr, options, context);
        EXPECT_NEAR(after.history.at(0), before, 1e-4);
        EXPECT_LT(largest_gap(after.mixture.weights, plain.weights), 1e-5);
        EXPECT_LT(largest_gap(after.mixture.means, plain.means), 1e-3);
        EXPECT_LT(largest_gap(after.mixture.covariances, plain.covariances), 0.05);
      });
    }
  }
}

TEST(Gmm, NeverLowersTheLikelihood) {
  TestContext context;
  for (const int channels : {1, 3, 7}) {
    // Whole numbers, with a clipped part and a grey part for components to collapse on.
    Features samples = three_clouds(Grid::picture(180, 100), channels, context);
    for_pixels(samples.grid(), [&](Index x, Index y) {
      for (int c = 0; c < channels; ++c) {
        samples.at(x, y, c) = std::round(std::min(samples.at(x, y, x % 6 < 3 ? 0 : c), 195.0F));
      }
    });
    for (const auto shape : {Covariance::full, Covariance::diagonal, Covariance::spherical}) {
      for (const bool hard : {false, true}) {
        const GmmOptions options{.covariance = shape, .hard = hard, .restarts = 1, .em = {25, 0}};
        const History history = fit_gmm(samples, nullptr, options, context).history;
        EXPECT_EQ(history.size(), 26);
        expect_rising(history, 1e-4);
      }
    }
  }
}

TEST(Gmm, RecoversAPlantedMixtureAndItsSizeEvenFarFromZero) {
  TestContext context;
  for (const double offset : {0.0, 1e6}) {
    const Features samples = three_clouds(Grid::volume(60, 20, 20), 2, context, offset);
    const Gmm found = fit_gmm(samples, nullptr, {.components = 8, .by_bic = true}, context);
    std::vector<double> means{40, 40, 120, 120, 200, 200};
    for (double& mean : means) mean += offset;
    EXPECT_LT(largest_gap(found.mixture.weights, {1.0 / 2, 1.0 / 3, 1.0 / 6}), 1e-3);
    EXPECT_LT(largest_gap(found.mixture.means, means), 0.3);
    EXPECT_LT(
        largest_gap(found.mixture.covariances, {100, 0, 0, 100, 100, 64, 64, 100, 9, 0, 0, 9}), 4);
    EXPECT_EQ(std::min_element(found.bic.begin(), found.bic.end()) - found.bic.begin(), 2);
  }
}

TEST(Gmm, DoesNotCountTheStepsOfRoundedValuesAsComponents) {
  TestContext context;
  Random random(4);
  for (const double noise : {0.0, 1.0}) {
    const auto samples = filled<Features>(Grid::table(20000), 1, context, [&](Index x, auto...) {
      return std::round(70 * (x % 3) + noise * normal(random));
    });
    const Gmm found = fit_gmm(samples, nullptr, {.components = 12, .by_bic = true}, context);
    EXPECT_LT(largest_gap(found.mixture.means, {0, 70, 140}), 0.1);
  }
}

TEST(Gmm, KeepsToTheShapeOfCovarianceAskedFor) {
  TestContext context;
  const auto samples = filled<Features>(Grid::table(4096), 4, context, [](Index x, Index, int c) {
    return (c + 1) * (x >> c / 2 & 1) * 2;  // Variances of 1, 4, 9 and 16, correlated in pairs.
  });
  const auto fitted = [&](Covariance shape) {
    return fit_gmm(samples, nullptr, {.components = 1, .covariance = shape}, context)
        .mixture.covariances;
  };
  EXPECT_LT(
      largest_gap(fitted(Covariance::full), {1, 2, 0, 0, 2, 4, 0, 0, 0, 0, 9, 12, 0, 0, 12, 16}),
      1e-3);
  EXPECT_LT(
      largest_gap(fitted(Covariance::diagonal), {1, 0, 0, 0, 0, 4, 0, 0, 0, 0, 9, 0, 0, 0, 0, 16}),
      1e-3);
  EXPECT_LT(largest_gap(fitted(Covariance::spherical),
                        {7.5, 0, 0, 0, 0, 7.5, 0, 0, 0, 0, 7.5, 0, 0, 0, 0, 7.5}),
            1e-3);
}

TEST(Gmm, GivesEachOfAFewDistinctValuesAComponentAtAnyScale) {
  TestContext context;
  for (const float scale : {0.0F, 1e-9F, 1.0F, 1e9F}) {
    // Two equal channels and a constant one. The highest value occurs once.
    const auto level = [](Index x, Index y) {
      return x == 7 && y == 9 ? 2 : static_cast<int>(x % 2);
    };
    const auto samples =
        filled<Features>(threaded_grid(), 3, context, [&](Index x, Index y, int c) {
          return scale * (0.1F + static_cast<float>(c < 2 ? level(x, y) : 7));
        });
    for (const auto shape : {Covariance::full, Covariance::spherical}) {
      const Mixture mixture = fit_gmm(samples, nullptr, {.covariance = shape}, context).mixture;
      ASSERT_EQ(mixture.components(), scale == 0 ? 1 : 3);
      const Labels labels = classify(samples, mixture, {}, context).labels;
      for_pixels(samples.grid(), [&](Index x, Index y) {
        ASSERT_EQ(labels.at(x, y), scale == 0 ? 0 : level(x, y));
      });
    }
  }
}

TEST(Gmm, IgnoresANanOutsideTheMaskAndNamesOneInside) {
  TestContext context;
  Features samples = three_clouds(Grid::picture(60, 20), 3, context);
  const auto mask =
      filled<Mask>(samples.grid(), 1, context, [](Index x, auto...) { return x % 6 > 2; });
  samples.at(1, 2, 1) = NAN;
  const Mixture mixture = fit_gmm(samples, &mask, {.components = 2}, context).mixture;
  EXPECT_LT(largest_gap(mixture.means, {120, 120, 120, 200, 200, 200}), 2);
  const Classified found = classify(samples, mixture, {&mask}, context);
  EXPECT_EQ(found.labels.at(1, 2), 2);
  EXPECT_EQ(found.probability->at(1, 2, 0), 0);
  EXPECT_TRUE(std::isfinite(found.log_likelihood));
  EXPECT_ERROR(fit_gmm(samples, nullptr, {}, context), "pixel 1,2");
  EXPECT_ERROR(classify(samples, mixture, {}, context), "pixel 1,2");
}

TEST(Gmm, LearnsFromSeedsInTheirOrderAndStatesTheFilesUnits) {
  TestContext context;
  Features samples = three_clouds(Grid::picture(600, 20), 1, context);
  samples.recipe = features::Recipe{"gray", {0, 2550}, "uint16", 1}.value();
  auto seeds = filled<Seeds>(samples.grid(), 1, context, [](Index x, Index y, int) {
    return y > 9 ? 0 : std::array{9, 9, 9, 2, 2, 4}[x % 6];
  });
  const auto model =
      context.run("gmm", {{"samples", samples}, {"seeds", seeds}}).get<Value>("model");
  EXPECT_LT(largest_gap(Mixture::from(model, context).means, {1200, 2000, 400}), 10);
  seeds.at(0, 0) = 4;
  const auto labels =
      context.run("classify", {{"samples", samples}, {"model", model}, {"seeds", seeds}})
          .get<Labels>("labels");
  EXPECT_EQ(labels.at(0, 0), 1);
  for (Index x = 0; x < 6; ++x) EXPECT_EQ(labels.at(x, 15), (std::array{2, 2, 2, 0, 0, 1}[x]));
}

TEST(Classify, GivesOnAFinerGridWhatItWouldOfTheInterpolatedSamples) {
  TestContext context;
  const Features samples = random_planes(Grid::picture(70, 30), 2, context);
  const Features enlarged = features::resample(samples, Grid::picture(701, 203), context);
  const Value model = context.run("gmm", {{"samples", samples}, {"components", 3}}).record["model"];
  const auto exact = context.run("classify", {{"samples", enlarged}, {"model", model}});
  const auto found =
      context.run("classify", {{"samples", samples}, {"model", model}, {"like", enlarged}});
  EXPECT_NEAR(found.get<double>("log_likelihood"), exact.get<double>("log_likelihood"), 1e-4);
  const Planes<float> expected(exact.get<Image>("probability"), context);
  const Planes<float> probability(found.get<Image>("probability"), context);
  const auto labels = found.get<Labels>("labels");
  for_pixels(enlarged.grid(), [&](Index x, Index y) {
    for (int k = 0; k < 3; ++k) {
      ASSERT_NEAR(probability.at(x, y, k), expected.at(x, y, k), 1e-3);
      ASSERT_GE(expected.at(x, y, labels.at(x, y)), expected.at(x, y, k) - 1e-3);
    }
  });
}

TEST(Classify, FollowsBayesRuleAndKeepsTheNumbersOfComponents) {
  TestContext context;
  std::vector<double> shares;
  for (const Grid& grid : awkward_grids()) {
    for (const int channels : {1, 3, 5}) {
      const Features samples = random_planes(grid, channels, context);
      Mixture mixture = random_mixture(channels, 4, 7);
      mixture.weights[1] = 0;
      on_every_simd_target([&] {
        const Classified found = classify(samples, mixture, {}, context);
        double likelihood = 0;
        for_pixels(grid, [&](Index x, Index y) {
          likelihood += plain_posterior(mixture, samples, x, y, false, shares) / grid.size();
          for (int k = 0; k < 4; ++k) ASSERT_NEAR(found.probability->at(x, y, k), shares[k], 1e-4);
          ASSERT_NEAR(shares.at(found.labels.at(x, y)),
                      *std::max_element(shares.begin(), shares.end()), 1e-4);
        });
        EXPECT_NEAR(found.log_likelihood, likelihood, 1e-4);
      });
    }
  }
}

}  // namespace
}  // namespace kerf::mixture
