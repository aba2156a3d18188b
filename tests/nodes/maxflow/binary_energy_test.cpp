#include <gtest/gtest.h>
#include <kerf/testing.h>

#include "nodes/maxflow/binary_cut.h"
#include "nodes/maxflow/qpbo.h"
#include "nodes/maxflow/qpbo_improve.h"
#include "tests/nodes/maxflow/dice.h"

namespace kerf::maxflow {
namespace {

// A small energy as it was given, for brute force. A labelling is the bits of a number.
struct Tables {
  struct Term {
    int p;
    int q;
    std::array<double, 4> table;
  };

  // Costs are `unit` times small whole numbers, and one in `forbidden_one_in` is `forbidden`.
  Tables(Dice& dice, bool submodular, double unit, int forbidden_one_in, double forbidden)
      : variables(dice.roll(1, 9)) {
    const int most = dice.roll(1, 9);
    const auto cost = [&] {
      return dice.roll(1, forbidden_one_in) == 1 ? forbidden : unit * dice.roll(-most, most);
    };
    for (int i = dice.roll(0, 3 * variables); i > 0; --i) {
      const std::array table{cost(), cost(), cost(), cost()};
      if (submodular && table[0] + table[3] > table[1] + table[2]) continue;
      terms.push_back({dice.roll(0, variables - 1), dice.roll(0, variables - 1), table});
    }
  }

  BinaryEnergy energy(Context& context) const {
    BinaryEnergy made(variables, std::ssize(terms), context);
    for (const Term& term : terms) made.add_table(term.p, term.q, term.table);
    return made;
  }

  double of(int bits) const {
    double sum = 0;
    for (const auto& [p, q, table] : terms) sum += table[2 * (bits >> p & 1) + (bits >> q & 1)];
    return sum;
  }

  int first_minimum() const {
    int best = 0;
    for (int bits = 1; bits < 1 << variables; ++bits) best = of(bits) < of(best) ? bits : best;
    return best;
  }

  int variables;
  std::vector<Term> terms;
};

int overwritten(int bits, const Bits& labels) {
  for (int p = 0; p < labels.size(); ++p) {
    if (labels[p] != undecided) bits = (bits & ~(1 << p)) | labels[p] << p;
  }
  return bits;
}

constexpr std::array binary_units{1.0, 0x1p-30, 0x1p28 + 1, 0x1p70};

TEST(BinaryCut, FindsTheSmallestMinimumOfAnySubmodularEnergy) {
  TestContext context;
  Dice dice(2, context);
  for (int trial = 0; trial < 3000; ++trial) {
    const Tables tables(dice, true, binary_units[trial % 4], dice.roll(4, 60), INFINITY);
    const Bits labels = binary_cut(tables.energy(context), context);
    const int best = tables.first_minimum();
    if (tables.of(best) < INFINITY) {
      ASSERT_EQ(overwritten(0, labels), best) << trial;
    }
    ASSERT_EQ(tables.energy(context).evaluate(labels), tables.of(best)) << trial;
  }
}

TEST(BinaryCut, KeepsTinyCostsBesideHugeOnes) {
  TestContext context;
  for (const double huge : {0x1p31, 1e20}) {
    BinaryEnergy energy(3, 2, context);
    energy.add_table(0, 1, {0, huge, huge, 0});
    energy.add_table(1, 2, {0, 1e-9, 1e-9, 0});
    energy.add_unary(0, 5e-9, 0);
    energy.add_unary(1, 0, 3e-9);
    energy.add_unary(2, 0, 1e300);
    EXPECT_EQ(overwritten(0, binary_cut(energy, context)), 0b011);
  }
}

TEST(Qpbo, NeverRaisesAnEnergyAndBoundsThemAll) {
  TestContext context;
  Dice dice(3, context);
  for (int trial = 0; trial < 3000; ++trial) {
    const Tables tables(dice, false, binary_units[trial % 4], dice.roll(6, 200), INFINITY);
    const RoofDual dual = qpbo(tables.energy(context), context);
    const double least = tables.of(tables.first_minimum());
    ASSERT_LE(dual.bound, least) << trial;
    for (int bits = 0; bits < 1 << tables.variables; ++bits) {
      ASSERT_LE(tables.of(overwritten(bits, dual.labels)), tables.of(bits)) << trial;
    }
    if (std::ranges::count(dual.labels, undecided) == 0 && trial % 4 == 0) {
      ASSERT_EQ(dual.bound, least) << trial;
    }
  }
}

TEST(Qpbo, DecidesAnEvenRingOfRepulsionsButNotAnOddOne) {
  TestContext context;
  for (const int size : {6, 7}) {
    BinaryEnergy ring(size, size, context);
    for (int p = 0; p < size; ++p) ring.add_table(p, (p + 1) % size, {1, 0, 0, 1});
    const RoofDual dual = qpbo(ring, context);
    EXPECT_EQ(dual.bound, 0);
    EXPECT_EQ(std::ranges::count(dual.labels, undecided), size % 2 * size);
  }
}

TEST(Qpbo, ImprovesAnyAllowedLabellingAndMostlyToTheMinimum) {
  TestContext context;
  Dice dice(4, context);
  Random random(0);
  int missed_at_first = 0;
  int missed = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const Tables tables(dice, false, 1, dice.roll(6, 200), INFINITY);
    const BinaryEnergy energy = tables.energy(context);
    const double least = tables.of(tables.first_minimum());
    const std::optional<Bits> labels = allowed_labels(energy, context);
    ASSERT_EQ(labels.has_value(), least < INFINITY) << trial;
    if (!labels) continue;
    const Bits proven = qpbo(energy, context).labels;
    for (int p = 0; p < tables.variables; ++p) {
      if (proven[p] != undecided) (*labels)[p] = proven[p];
    }
    missed_at_first += tables.of(overwritten(0, *labels)) > least;
    double last = std::numeric_limits<double>::max();
    for (int round = 0; round < 8; ++round) {
      const double now = tables.of(overwritten(0, *labels));
      ASSERT_LE(now, std::exchange(last, now)) << trial;
      improve_by_qpbo(energy, *labels, random, context);
    }
    missed += last > least;
  }
  EXPECT_LT(missed, missed_at_first / 4);
}

}  // namespace
}  // namespace kerf::maxflow
