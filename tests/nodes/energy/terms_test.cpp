#include "nodes/energy/add.h"
#include "nodes/energy/contrast.h"
#include "nodes/energy/likelihood.h"
#include "nodes/energy/model.h"
#include "nodes/energy/probability.h"
#include "nodes/features/recipe.h"
#include "tests/nodes/plain_mixture.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::energy {
namespace {

using Models = std::vector<Mixture>;

// Calls `visit(x, row, k, neighbour's x, neighbour's row)` for each edge inside the grid.
template <class Visit>
void for_edges(const Pairwise& pairwise, const Visit& visit) {
  const Grid& grid = pairwise.grid();
  for_pixels(grid, [&](Index x, Index row) {
    for (int k = 0; k < pairwise.channels(); ++k) {
      const Offset offset = pairwise.offsets()[k];
      const Index qx = x + offset.x;
      const Index qy = row % grid.height() + offset.y;
      const Index qz = row / grid.height() + offset.z;
      if (qx >= 0 && qx < grid.width() && qy >= 0 && qy < grid.height() && qz < grid.depth()) {
        visit(x, row, k, qx, qz * grid.height() + qy);
      }
    }
  });
}

void expect_likelihood(const Features& samples, const Models& models, Context& context) {
  const auto fixed = random_planes<Seeds>(samples.grid(), 1, context, 3);
  const Unary unary = likelihood(samples, models, &fixed, context);
  for_pixels(samples.grid(), [&](Index x, Index y) {
    for (int label = 0; label < 2; ++label) {
      double density = 0;
      for (int k = 0; k < models[label].components(); ++k) {
        density += std::exp(-plain_cost(models[label], k, samples, x, y));
      }
      if (fixed.at(x, y) == 2 - label) {
        ASSERT_EQ(unary.at(x, y, label), INFINITY);
      } else {
        ASSERT_NEAR(unary.at(x, y, label), -std::log(density), 1e-4);
      }
    }
  });
}

TEST(Likelihood, IsTheNegativeLogOfTheDensity) {
  TestContext context;
  on_every_simd_target([&] {
    for (const Grid& grid : awkward_grids()) {
      for (const int n : {1, 3, 4}) {
        expect_likelihood(random_planes(grid, n, context),
                          {random_mixture(n, 5, 1), random_mixture(n, 1, 2)}, context);
      }
    }
  });
}

TEST(Likelihood, IsFiniteFarAwayAndWithoutComponents) {
  TestContext context;
  const Features samples(context.planes<float>({{1000, 1e15F}}), context);
  const Models models{
      {1, {0.5, 0.5}, {0, 0}, {1, 1}}, {1, {0.5, 0.5}, {0, 1}, {1e-20, 1e-20}}, {1}};
  on_every_simd_target([&] {
    const Unary unary = likelihood(samples, models, nullptr, context);
    EXPECT_NEAR(unary.at(0, 0, 0), 500000.92, 0.2);
    for (const float cost : unary.data().to_vector<float>()) EXPECT_TRUE(std::isfinite(cost));
  });
}

TEST(Likelihood, RefusesModelsAndSeedsThatDoNotFit) {
  TestContext context;
  Features samples = random_planes(Grid::picture(2, 1), 2, context);
  samples.recipe = features::Recipe{"rgb", {}, "uint8"}.value();
  const auto refuses = [&](const Mixture& model, const char* why) {
    expect_refusal("likelihood", {{"samples", samples}, {"models", Models{model}}}, why);
  };
  refuses(random_mixture(3, 1, 0), "has 3 channels, but the samples have 2");
  refuses({2, {1}, {0, 0}, {1, 0, 0, 1}, features::Recipe{"lab", {}, "uint8"}.value()},
          "space lab");
  refuses({2, {-1}, {0, 0}, {1, 0, 0, 1}}, "weight 0 is -1");
  refuses({2, {1}, {0, NAN}, {1, 0, 0, 1}}, "mean 0");
  refuses({2, {1}, {0, 0}, {1, 2, 2, 1}}, "positive definite");
  refuses({2, {1}, {0, 0}, {1, 0, 0.5, 1}}, "symmetric");
  expect_refusal("likelihood",
                 {{"samples", samples},
                  {"models", Models{random_mixture(2, 1, 0)}},
                  {"fixed", Seeds(context.planes<int>({{1, 2}}), context)}},
                 "'fixed' is 2 at pixel 1,0");
}

void expect_contrast(const Features& colors, const Pairwise& pairwise) {
  const auto contrast = [&](Index x, Index y, Index qx, Index qy) {
    double sum = 0;
    for (int c = 0; c < colors.channels(); ++c) {
      sum += std::pow(colors.at(x, y, c) - colors.at(qx, qy, c), 2);
    }
    return sum;
  };
  double sum = 0;
  double edges = 0;
  for_edges(pairwise, [&](Index x, Index y, int /*k*/, Index qx, Index qy) {
    sum += contrast(x, y, qx, qy);
    ++edges;
  });
  std::vector<float> outside = pairwise.data().to_vector<float>();
  for_edges(pairwise, [&](Index x, Index y, int k, Index qx, Index qy) {
    const Offset offset = pairwise.offsets()[k];
    const double likeness = std::exp(-contrast(x, y, qx, qy) * edges / (2 * sum));
    ASSERT_NEAR(pairwise.at(x, y, k), 2 + 50 * likeness / std::hypot(offset.x, offset.y, offset.z),
                2e-4);
    outside[(y * colors.grid().width() + x) * pairwise.channels() + k] = 0;
  });
  EXPECT_EQ(outside, std::vector<float>(outside.size()));
}

TEST(ContrastPotts, FollowsItsFormula) {
  TestContext context;
  on_every_simd_target([&] {
    for (const Grid& grid : awkward_grids()) {
      for (const bool diagonals : {false, true}) {
        for (const int channels : {2, 3}) {
          const Features colors = random_planes(grid, channels, context);
          const Pairwise pairwise = contrast_potts(colors, {50, 2, diagonals}, context);
          const int neighbours =
              diagonals ? std::array{2, 8, 26}[grid.rank() - 1] : 2 * grid.rank();
          EXPECT_EQ(2 * pairwise.channels(), neighbours);
          expect_contrast(colors, pairwise);
        }
      }
    }
  });
}

TEST(ContrastPotts, OnAFlatImageIsGammaOverTheDistance) {
  TestContext context;
  const auto flat =
      filled<Features>(Grid({3, 3}, {0.4, 0.3}), 1, context, [](auto...) { return 9; });
  const Pairwise pairwise = contrast_potts(flat, {60}, context);
  EXPECT_EQ(pairwise.offsets(), (std::vector<Offset>{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}));
  const std::array weights{60, 45, 36, 36};
  for (int k = 0; k < 4; ++k) EXPECT_FLOAT_EQ(pairwise.at(1, 1, k), weights[k]);
}

TEST(Evaluate, SumsWhatALabellingPays) {
  TestContext context;
  on_every_simd_target([&] {
    for (const Grid& grid : awkward_grids()) {
      const auto unary = random_planes<Unary>(grid, 3, context);
      const auto labels = random_planes<Labels>(grid, 1, context, 3);
      const Pairwise pairwise = contrast_potts(random_planes(grid, 2, context), {}, context);
      double energy = 0;
      for_pixels(grid, [&](Index x, Index y) { energy += unary.at(x, y, labels.at(x, y)); });
      EXPECT_NEAR(Energy(unary, nullptr, context).evaluate(labels, context), energy, 1e-6);
      for_edges(pairwise, [&](Index x, Index y, int k, Index qx, Index qy) {
        if (labels.at(x, y) != labels.at(qx, qy)) energy += pairwise.at(x, y, k);
      });
      EXPECT_NEAR(Energy(unary, &pairwise, context).evaluate(labels, context), energy, 1e-6);
    }
  });
  expect_refusal("evaluate",
                 {{"unary", random_planes<Unary>(Grid::picture(2, 1), 2, context)},
                  {"labels", Labels(context.planes<int>({{0, 2}}), context)}},
                 "pixel 1,0 has the label 2");
}

TEST(Add, KeepsForbiddenLabelsAtAnyWeight) {
  TestContext context;
  const Unary a(context.planes<float>({{1, INFINITY, 1, INFINITY}}), context);
  const Unary b(context.planes<float>({{3, 3, INFINITY, INFINITY}}), context);
  on_every_simd_target([&] {
    for (const float weight : {2.0F, 0.0F, -1.0F}) {
      EXPECT_EQ(add(a, b, weight, context).data().to_vector<float>(),
                (std::vector<float>{1 + 3 * weight, INFINITY, INFINITY, INFINITY}));
    }
  });
}

TEST(Probability, IsTheLogisticOfTheDifferenceOfTwoCosts) {
  TestContext context;
  for (const Grid& grid : awkward_grids()) {
    auto unary = random_planes<Unary>(grid, 2, context, 9);
    unary.at(0, 0, 1) = INFINITY;
    on_every_simd_target([&] {
      const Planes<float> found = probability_of(unary, 1, context);
      for_pixels(grid, [&](Index x, Index y) {
        ASSERT_NEAR(found.at(x, y), 1 / (1 + std::exp(unary.at(x, y, 1) - unary.at(x, y, 0))),
                    1e-6);
      });
    });
    unary.at(0, 0, 0) = INFINITY;
    EXPECT_ERROR(probability_of(unary, 1, context), "not finite");
  }
}

TEST(Terms, AreTheSameAtAnyThreadCount) {
  TestContext context;
  const Features colors = random_planes(threaded_grid(), 3, context);
  const Models models{random_mixture(3, 5, 1), random_mixture(3, 5, 2)};
  expect_same_at_any_thread_count("likelihood", {{"samples", colors}, {"models", models}});
  expect_same_at_any_thread_count("contrast_potts", {{"features", colors}});
  expect_same_at_any_thread_count(
      "evaluate", {{"unary", likelihood(colors, models, nullptr, context)},
                   {"pairwise", contrast_potts(colors, {}, context)},
                   {"labels", random_planes<Labels>(threaded_grid(), 1, context, 2)}});
}

}  // namespace
}  // namespace kerf::energy
