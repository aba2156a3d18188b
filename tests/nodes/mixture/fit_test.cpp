#include "nodes/mixture/gaussians/fit.h"

#include <map>

#include "nodes/mixture/gaussians/density.h"
#include "tests/nodes/plain_mixture.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::mixture {
namespace {

using clustering::Labelling;
using Models = std::vector<Mixture>;

// One step of hard EM for one label, without a regulariser.
Mixture plain_step(const Features& samples, const Labels& labels, int label, const Mixture& start) {
  const int n = samples.channels();
  std::map<Index, std::vector<std::pair<Index, Index>>> members;
  double total = 0;
  for_pixels(samples.grid(), [&](Index x, Index y) {
    if (labels.at(x, y) != label) return;
    std::vector<double> costs(start.components());
    for (int k = 0; k < start.components(); ++k) costs[k] = plain_cost(start, k, samples, x, y);
    members[std::min_element(costs.begin(), costs.end()) - costs.begin()].emplace_back(x, y);
    ++total;
  });
  Mixture fitted{n};
  for (const auto& [k, pixels] : members) {
    const auto count = static_cast<double>(pixels.size());
    std::vector<double> mean(n);
    for (const auto& [x, y] : pixels) {
      for (int c = 0; c < n; ++c) mean[c] += samples.at(x, y, c) / count;
    }
    fitted.weights.push_back(count / total);
    fitted.means.insert(fitted.means.end(), mean.begin(), mean.end());
    for (int i = 0; i < n * n; ++i) {
      double& covariance = fitted.covariances.emplace_back();
      for (const auto& [x, y] : pixels) {
        covariance += (samples.at(x, y, i / n) - mean[i / n]) *
                      (samples.at(x, y, i % n) - mean[i % n]) / count;
      }
    }
  }
  return members.empty() ? start : fitted;
}

void expect_near(const std::vector<double>& a, const std::vector<double>& b, double tolerance) {
  ASSERT_EQ(a.size(), b.size());
  for (std::size_t i = 0; i < a.size(); ++i) ASSERT_NEAR(a[i], b[i], tolerance);
}

// The regulariser adds a thousandth of a variance, which within 0-255 is at most 16.3.
void expect_regularised(Mixture fitted, const Mixture& plain) {
  const Index n = plain.channels;
  ASSERT_EQ(fitted.components(), plain.components());
  for (Index row = 0; row < std::ssize(plain.means); ++row) {
    const Index diagonal = row * n + row % n;
    EXPECT_NEAR(fitted.covariances[diagonal] - plain.covariances[diagonal], 8.15, 8.16);
    fitted.covariances[diagonal] = plain.covariances[diagonal];
  }
  expect_near(fitted.covariances, plain.covariances, 0.02);
}

Labelling all_zero(const Grid& grid, Context& context) {
  return Labelling(filled<Labels>(grid, 1, context, [](auto...) { return 0; }));
}

TEST(Gaussians, TakeTheTextbooksStepOfHardEm) {
  TestContext context;
  for (const Grid& grid : awkward_grids()) {
    for (const int channels : {1, 3, 4}) {
      const Features samples = random_planes(grid, channels, context);
      const auto labels = filled<Labels>(
          grid, 1, context, [](Index x, Index y, int) { return (x / 7 + y + 1) % 3 - 1; });
      const Models start{random_mixture(channels, 3, 1), random_mixture(channels, 2, 2)};
      const Models plain{plain_step(samples, labels, 0, start[0]),
                         plain_step(samples, labels, 1, start[1])};
      on_every_simd_target([&] {
        const Models models = fit_gaussians(samples, Labelling(labels), start, {}, context);
        for (int label = 0; label < 2; ++label) {
          expect_near(models[label].weights, plain[label].weights, 1e-12);
          expect_near(models[label].means, plain[label].means, 1e-3);
          expect_regularised(models[label], plain[label]);
        }
      });
    }
  }
}

TEST(Gaussians, RecoverAPlantedMixtureFarFromZeroFromAnyStart) {
  TestContext context;
  Random random(5);
  const Grid grid = Grid::table(40000);
  const auto samples = filled<Features>(grid, 1, context, [&](Index x, auto...) {
    return 1e6 + (x % 4 == 0 ? 30 + 2 * normal(random) : normal(random));
  });
  Mixture two = fit_gaussians(samples, all_zero(grid, context), {}, {2}, context).at(0);
  const int heavy = two.weights.at(0) > two.weights.at(1) ? 0 : 1;
  EXPECT_DOUBLE_EQ(two.weights[heavy], 0.75);
  EXPECT_NEAR(two.means[1 - heavy], 1e6 + 30, 0.1);
  const double variance = 0.75 * 1 + 0.25 * 4 + 0.75 * 0.25 * 30 * 30;
  EXPECT_NEAR(two.covariances[heavy], 1 + variance / 1000, 0.05);
  EXPECT_NEAR(two.covariances[1 - heavy], 4 + variance / 1000, 0.2);

  const Models at_zero{{1, {1}, {0}, {1}}};
  const Mixture one = fit_gaussians(samples, all_zero(grid, context), at_zero, {}, context).at(0);
  EXPECT_NEAR(one.covariances.at(0), variance, 1);
}

TEST(Gaussians, StayValidOnDegenerateDataAtAnyScale) {
  TestContext context;
  const Grid grid = Grid::picture(200, 100);
  for (const float scale : {0.0F, 1e-9F, 1.0F, 1e9F}) {
    for (const Index levels : {1, 2, 200}) {  // Two equal channels, and a constant one.
      const auto samples = filled<Features>(grid, 3, context, [&](Index x, Index, int c) {
        return scale * (0.1F + static_cast<float>(c < 2 ? x % levels : 7));
      });
      const Models models = fit_gaussians(samples, all_zero(grid, context), {}, {}, context);
      EXPECT_EQ(Density(models.at(0)).components(), scale == 0 ? 1 : std::min<Index>(levels, 5));
    }
  }
}

TEST(Gaussians, GiveAMaskTwoModelsAndKeepTheRecipe) {
  TestContext context;
  Features samples = random_planes(Grid::picture(9, 9), 3, context);
  samples.recipe = Value::record("recipe", {{"note", to_value(1)}});
  const auto clear = filled<Mask>(samples.grid(), 1, context, [](auto...) { return false; });
  const auto models =
      context.run("gaussians", {{"samples", samples}, {"labels", clear}}).get<Models>("models");
  ASSERT_EQ(models.size(), 2);
  EXPECT_EQ(models[0].components(), 5);
  EXPECT_EQ(models[1].components(), 0);
  for (const Mixture& model : models) EXPECT_TRUE(same_contents(model.recipe, samples.recipe));
}

TEST(Gaussians, NameANanUnlessItsLabelIsNegative) {
  TestContext context;
  Features samples = random_planes(Grid::picture(9, 9), 3, context);
  auto labels = random_planes<Labels>(samples.grid(), 1, context, 1);
  samples.at(4, 2, 1) = NAN;
  const Models start{random_mixture(3, 2, 0)};
  expect_refusal("gaussians", {{"samples", samples}, {"labels", labels}, {"start", start}},
                 "pixel 4,2");
  labels.at(4, 2) = -1;
  EXPECT_EQ(Density(fit_gaussians(samples, Labelling(labels), {}, {}, context)[0]).components(), 5);
  labels.at(0, 0) = 2000000000;
  expect_refusal("gaussians", {{"samples", samples}, {"labels", labels}}, "Number them from 0");
}

TEST(Gaussians, AreTheSameAtAnyThreadCount) {
  TestContext context;
  expect_same_at_any_thread_count(
      "gaussians", {{"samples", random_planes(threaded_grid(), 3, context)},
                    {"labels", random_planes<Labels>(threaded_grid(), 1, context, 3)}});
}

}  // namespace
}  // namespace kerf::mixture
