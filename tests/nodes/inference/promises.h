// What each solver promises for a small energy, checked by brute force.
#pragma once

#include <gtest/gtest.h>

#include "nodes/inference/solver.h"
#include "tests/nodes/inference/small_energies.h"

namespace kerf::small {

struct Truth {
  explicit Truth(const Problem& its_problem) : problem(its_problem) {
    problem.enumerate([&](const Labelling& of) { energies.push_back(problem(of)); });
    least = std::ranges::min(energies);
    const bool rounds = problem.numbers == Numbers::floats || problem.numbers == Numbers::doubles;
    slack = rounds ? 1e-4 : problem.numbers == Numbers::tiny ? 1e-13 : 0;
  }

  // The least energy of the labellings in which each node's label is `allowed(p, label)`.
  template <class Allowed>
  double least_where(const Allowed& allowed) const {
    double found = HUGE_VAL;
    auto energy = energies.begin();
    problem.enumerate([&](const Labelling& of) {
      bool fits = *energy++ < found;
      for (Index p = 0; fits && p < std::ssize(of); ++p) fits = allowed(p, of[p]);
      if (fits) found = energy[-1];
    });
    return found;
  }

  std::vector<double> marginals(double temperature) const {
    std::vector<double> shares(problem.unary.size());
    double sum = 0;
    auto energy = energies.begin();
    problem.enumerate([&](const Labelling& of) {
      const double odds = std::exp((least - *energy++) / temperature);
      for (Index p = 0; p < std::ssize(of); ++p) shares[p * problem.labels + of[p]] += odds;
      sum += odds;
    });
    for (double& share : shares) share /= sum;
    return shares;
  }

  const Problem& problem;
  std::vector<double> energies;
  double least;
  double slack;
};

inline bool is_forest(const Problem& problem) {
  return problem.layout == Layout::row || problem.layout == Layout::tree ||
         problem.layout == Layout::no_edges;
}
inline bool is_metric(const Problem& problem) {
  return problem.tables == Tables::potts || problem.tables == Tables::linear ||
         problem.tables == Tables::capped_linear;
}
inline bool is_convex(const Problem& problem) {
  if (problem.tables == Tables::linear || problem.tables == Tables::quadratic) return true;
  if (problem.tables == Tables::convex_tables) return true;
  return problem.labels == 2 &&
         (problem.tables <= Tables::capped_quadratic || problem.tables == Tables::hard_pairs);
}

inline bool must_accept(std::string_view solver, const Problem& problem) {
  if (solver == "min-cut") return problem.labels <= 2 && is_convex(problem);
  return solver != "qpbo" || problem.labels <= 2;
}

inline bool must_be_optimal(std::string_view solver, const Problem& problem) {
  const bool flips =
      problem.labels == 2 && (problem.tables == Tables::flipped || is_forest(problem));
  if (solver == "auto") return is_forest(problem) || is_convex(problem) || flips;
  if (solver == "qpbo") return is_convex(problem) || flips;
  if (solver == "bp" || solver == "trws") return is_forest(problem);
  return solver == "min-cut" || problem.labels == 1;
}

inline void expect_no_better_move(std::string_view solver, const Truth& truth,
                                  const Labelling& found) {
  const Problem& problem = truth.problem;
  const double floor = problem(found) - truth.slack;
  for (int a = 0; solver == "expansion" && is_metric(problem) && a < problem.labels; ++a) {
    EXPECT_GE(truth.least_where([&](Index p, int l) { return l == found[p] || l == a; }), floor);
  }
  for (int i = 0; solver == "swap" && problem.tables <= Tables::capped_quadratic && i < 16; ++i) {
    const auto swapped = [&](int l) { return l == i / 4 || l == i % 4; };
    const auto allowed = [&](Index p, int l) {
      return l == found[p] || (swapped(l) && swapped(found[p]));
    };
    if (i / 4 >= i % 4) continue;
    EXPECT_GE(truth.least_where(allowed), floor);
  }
  for (Index i = 0; solver == "icm" && i < std::ssize(problem.unary); ++i) {
    Labelling moved = found;
    moved[i / problem.labels] = static_cast<int>(i % problem.labels);
    EXPECT_GE(problem(moved), floor);
  }
}

// E <= data(l) + 2 c smoothness(l) for any l, where c is the ratio of the dearest pair of different
// labels to the cheapest (Boykov, Veksler and Zabih 2001).
inline void expect_within_factor(const Problem& problem, double found, double slack) {
  const double ratio = std::ranges::max(problem.costs) / problem.costs[1];
  double limit = HUGE_VAL;
  problem.enumerate([&](const Labelling& of) {
    const double data = problem.data(of);
    if (data < HUGE_VAL) limit = std::min(limit, data + 2 * ratio * (problem(of) - data));
  });
  EXPECT_LE(found, limit + slack);
}

inline void expect_sound(std::string_view solver, const Truth& truth,
                         const inference::Solution& solution) {
  const Problem& problem = truth.problem;
  const Labelling found = solution.labels.data().to_vector<int>();
  ASSERT_GE(std::ranges::min(found), 0);
  ASSERT_LT(std::ranges::max(found), problem.labels);
  ASSERT_LT(solution.energy, HUGE_VAL);
  EXPECT_NEAR(solution.energy, problem(found), truth.slack * 1e-6);
  ASSERT_FALSE(solution.history.empty());
  EXPECT_GE(std::ranges::min(solution.history), truth.least - truth.slack);
  EXPECT_LE(solution.bound.value_or(-HUGE_VAL), truth.least + truth.slack);
  if (must_be_optimal(solver, problem)) {
    EXPECT_NEAR(solution.energy, truth.least, truth.slack);
    if (solver != "bp" && solver != "trws") {
      EXPECT_EQ(solution.bound, solution.energy);
    }
  }
  if (solution.proven) {
    const auto proven = solution.proven->data().to_vector<int>();
    const auto agrees = [&](Index p, int l) { return proven[p] == 0 || l == found[p]; };
    EXPECT_NEAR(truth.least_where(agrees), truth.least, truth.slack);
  }
  expect_no_better_move(solver, truth, found);
  if (solver == "expansion" && is_metric(problem) && problem.labels > 1) {
    expect_within_factor(problem, solution.energy, truth.slack);
  }
}

}  // namespace kerf::small
