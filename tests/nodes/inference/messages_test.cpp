#include <gtest/gtest.h>
#include <kerf/room.h>
#include <kerf/testing.h>

#include <numeric>

#include "nodes/inference/messages/message_passing.h"
#include "nodes/inference/messages/stripes.h"
#include "nodes/inference/solvers.h"
#include "tests/nodes/expect_error.h"
#include "tests/nodes/inference/small_energies.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::inference {
namespace {

using small::Layout, small::Numbers, small::Problem, small::Tables;

// Visits the nodes one by one, with a message for each direction of each edge.
class PlainMessages {
 public:
  using Costs = std::vector<double>;

  PlainMessages(const Problem& problem, Rule rule, double temperature, int iterations)
      : problem_(problem), rule_(rule), temperature_(temperature), arcs_(problem.grid.size()) {
    for (std::size_t arc = 0; arc < 2 * problem.edges.size(); ++arc) {
      arcs_[end(arc)].push_back(arc);
      messages_.emplace_back(problem.labels);
    }
    const Index n = problem.grid.size();
    for (int i = 0; i < iterations; ++i) {
      for (Index p = n - 1; p >= 0; --p) send(p, false);
      for (Index p = 0; p < n; ++p) send(p, true);
    }
  }

  Costs marginals(Index p) const {
    Costs odds = belief(p);
    const double total = soft_min(odds);
    for (double& entry : odds) entry = std::exp((total - entry) / temperature_);
    return odds;
  }

  small::Labelling labels() const {
    small::Labelling chosen;
    for (Index p = 0; p < problem_.grid.size(); ++p) {
      Costs costs = belief(p);
      for (const std::size_t arc : arcs_[p]) {
        for (int a = 0; end(arc ^ 1) < p && a < problem_.labels; ++a) {
          costs[a] += pair(arc, a, chosen[end(arc ^ 1)]) - messages_[arc][a];
        }
      }
      chosen.push_back(static_cast<int>(std::ranges::min_element(costs) - costs.begin()));
    }
    return chosen;
  }

 private:
  Index end(std::size_t arc) const {
    return arc % 2 == 0 ? problem_.edges[arc / 2].p : problem_.edges[arc / 2].q;
  }
  double pair(std::size_t arc, int own, int other) const {
    const auto& edge = problem_.edges[arc / 2];
    return arc % 2 == 0 ? problem_.pair(edge, own, other) : problem_.pair(edge, other, own);
  }
  double soft_min(const Costs& costs) const {
    const double least = std::ranges::min(costs);
    if (rule_ == Rule::min_sum) return least;
    double sum = 0;
    for (const double cost : costs) sum += std::exp((least - cost) / temperature_);
    return least - temperature_ * std::log(sum);
  }
  Costs belief(Index p) const {
    const auto first = problem_.unary.begin() + p * problem_.labels;
    Costs sum(first, first + problem_.labels);
    for (const std::size_t arc : arcs_[p]) add_each(sum, messages_[arc]);
    return sum;
  }

  void send(Index p, bool forward) {
    const Costs own = rule_ == Rule::mean_field ? marginals(p) : belief(p);
    Costs terms(own.size());
    for (const std::size_t arc : arcs_[p]) {
      if ((end(arc ^ 1) > p) != forward) continue;
      Costs& sent = messages_[arc ^ 1];
      for (int b = 0; b < problem_.labels; ++b) {
        for (int a = 0; a < problem_.labels; ++a) {
          terms[a] = rule_ == Rule::mean_field ? own[a] * pair(arc, a, b)
                                               : own[a] - messages_[arc][a] + pair(arc, a, b);
        }
        sent[b] =
            rule_ == Rule::mean_field ? std::reduce(terms.begin(), terms.end()) : soft_min(terms);
      }
      const double least = std::ranges::min(sent);
      for (double& entry : sent) entry -= least;
    }
  }

  const Problem& problem_;
  Rule rule_;
  double temperature_;
  std::vector<std::vector<std::size_t>> arcs_;
  std::vector<Costs> messages_;
};

// Grids with one group of stripes and with two, and small ones, which go as graphs.
template <class Visit>
void for_message_grids(const Visit& visit) {
  const std::vector<std::pair<Layout, Shape>> grids{{Layout::four, {8, 259}},
                                                    {Layout::eight, {45, 47}},
                                                    {Layout::volume, {3, 20, 35}},
                                                    {Layout::eight, {14, 25}}};
  int seed = 0;
  for (const auto& [layout, shape] : grids) {
    for (const Tables tables :
         {Tables::potts, Tables::linear, Tables::capped_linear, Tables::capped_quadratic,
          Tables::any_matrix, Tables::signed_potts}) {
      const Numbers numbers = ++seed % 5 == 0 ? Numbers::forbidding : Numbers::whole;
      const Problem problem(layout, tables, numbers, 5, seed, shape);
      SCOPED_TRACE(problem.text);
      TestContext context;
      const Energy energy = problem.energy(context);
      EXPECT_EQ(as_stripes(energy, Sharing::whole, context) != nullptr, shape.back() > 25);
      visit(problem, energy, context);
    }
  }
}

double worst_marginal(const Planes<float>& found, const PlainMessages& plain) {
  const Index width = found.grid().width();
  double worst = 0;
  for (Index p = 0; p < found.grid().size(); ++p) {
    const auto expected = plain.marginals(p);
    for (int a = 0; a < found.channels(); ++a) {
      const double gap = std::abs(found.at(p % width, p / width, a) - expected[a]);
      worst = std::max(worst, std::isnan(gap) ? 1 : gap);
    }
  }
  return worst;
}

TEST(Messages, OfMaxProductAreThoseOfAPlainLoop) {
  for_message_grids([](const Problem& problem, const Energy& energy, Context& context) {
    const double once = problem(PlainMessages(problem, Rule::min_sum, 1, 1).labels());
    const double twice = problem(PlainMessages(problem, Rule::min_sum, 1, 2).labels());
    on_every_simd_target([&] {
      EXPECT_EQ(belief_propagation(energy, {.iterations = 2}, context).history,
                (std::vector{once, std::min(once, twice)}));
    });
  });
}

TEST(Messages, OfSumProductAndMeanFieldAreThoseOfAPlainLoop) {
  for_message_grids([](const Problem& problem, const Energy& energy, Context& context) {
    const SolverOptions options{.iterations = 1, .temperature = 4, .marginals = true};
    const SolverOptions cold{.iterations = 1, .temperature = 0.2, .marginals = true};
    const PlainMessages sums(problem, Rule::sum_product, 4, 1);
    const PlainMessages cold_sums(problem, Rule::sum_product, 0.2, 1);
    const PlainMessages means(problem, Rule::mean_field, 4, 1);
    on_every_simd_target([&] {
      EXPECT_LT(worst_marginal(*belief_propagation(energy, options, context).marginals, sums),
                1e-4);
      EXPECT_LT(worst_marginal(*belief_propagation(energy, cold, context).marginals, cold_sums),
                1e-2);
      EXPECT_LT(worst_marginal(*mean_field(energy, options, context).marginals, means), 1e-3);
    });
  });
}

TEST(Messages, AreExactOnAChainWithManyLabels) {
  for (const Tables tables : {Tables::linear, Tables::quadratic, Tables::capped_quadratic}) {
    Problem problem(Layout::row, tables, Numbers::forbidding, 90, 1, {1, 20});
    for (double& cost : problem.unary) cost *= 20;
    const double least = problem(PlainMessages(problem, Rule::min_sum, 1, 1).labels());
    const PlainMessages sums(problem, Rule::sum_product, 9, 1);
    on_every_simd_target([&] {
      TestContext context;
      const Energy energy = problem.energy(context);
      EXPECT_EQ(trws(energy, {}, context).energy, least);
      const Solution found =
          belief_propagation(energy, {.temperature = 9, .marginals = true}, context);
      EXPECT_EQ(found.energy, least);
      EXPECT_LT(worst_marginal(*found.marginals, sums), 1e-6);
    });
  }
}

// The relaxation is tight for two labels, so the bound must come up to the minimum cut.
TEST(Trws, ClosesInOnTheMinimumCutFromBelowAtAnyThreadCount) {
  const std::vector<Offset> backwards{{-1, 0, 0}, {0, -1, 0}, {1, -1, 0}};
  const std::vector<std::pair<Shape, std::vector<Offset>>> grids{
      {{40, 530}, energy::neighbours(2, false)},
      {{35, 260}, energy::neighbours(2, true)},
      {{35, 260}, backwards},
      {{4, 5, 258}, energy::neighbours(3, false)},
      {{5, 12, 37}, energy::neighbours(3, true)},
      {{30, 12}, energy::neighbours(2, true)}};
  for (const auto& [shape, offsets] : grids) {
    TestContext context;
    const Grid grid(shape);
    SCOPED_TRACE(concat(grid.size_text(), ", ", offsets.size(), " offsets"));
    Unary unary(grid, 2, context);
    Pairwise pairwise(grid, offsets, context);
    Random random(1);
    for (Index p = 0; p < grid.size(); ++p) {
      const auto fill = [&](Planes<float>& planes, double scale) {
        for (int c = 0; c < planes.channels(); ++c) {
          planes.at(p % grid.width(), p / grid.width(), c) =
              static_cast<float>(scale * random.uniform());
        }
      };
      fill(unary, 10);
      fill(pairwise, 5.0 / pairwise.channels());
    }
    const Energy energy(unary, &pairwise, context);
    const double least = solve(energy, "min-cut", {}, context).energy;
    on_every_simd_target([&] {
      const Solution found = trws(energy, {.iterations = 40}, context);
      EXPECT_LE(*found.bound, least);
      EXPECT_GT(*found.bound, least * (1 - 1e-4));
      EXPECT_LT(found.energy, least * (1 + 1e-3));
    });
    TestContext threads(3);
    const Solution alone = trws(energy, {.iterations = 3}, context);
    const Solution shared = trws(energy, {.iterations = 3}, threads);
    EXPECT_EQ(alone.bound, shared.bound);
    EXPECT_EQ(alone.history, shared.history);
  }
}

TEST(Trws, TreatsVastWeightsAsHardConstraints) {
  TestContext context;
  Problem problem(Layout::four, Tables::capped_linear, Numbers::doubles, 3, 1, {3, 3});
  for (std::size_t i = 0; i < problem.weights.size(); i += 4) problem.weights[i] = 1e30;
  double least = HUGE_VAL;
  problem.enumerate([&](const auto& labels) { least = std::min(least, problem(labels)); });
  const Solution found = trws(problem.energy(context), {.iterations = 200}, context);
  EXPECT_NEAR(found.energy, least, 1e-9);
  EXPECT_LE(*found.bound, least);
  EXPECT_NEAR(*found.bound, least, 1e-3);
}

TEST(Trws, StopsSoonerWithATolerance) {
  TestContext context;
  const Energy energy =
      Problem(Layout::four, Tables::any_matrix, Numbers::floats, 4, 1, {50, 50}).energy(context);
  EXPECT_LT(trws(energy, {.tolerance = 0.01}, context).history.size(),
            trws(energy, {}, context).history.size());
}

TEST(Messages, AreRefusedMoreMemoryThanThereIs) {
  EXPECT_ERROR(require_room(1e15, "message passing", Grid::picture(9000, 9000), 4000),
               "GiB for 4000 labels on 9000x9000");
}

}  // namespace
}  // namespace kerf::inference
