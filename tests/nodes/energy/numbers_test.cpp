// The terms that are made from numbers rather than from an image.
#include "nodes/energy/add.h"
#include "nodes/energy/classifier.h"
#include "nodes/energy/constraints.h"
#include "nodes/energy/lattice.h"
#include "nodes/energy/pool.h"
#include "tests/nodes/random_features.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::energy {
namespace {

using Doubles = std::vector<double>;

template <class T = double>
Field samples_of(std::vector<T> numbers, Index channels) {
  const Index count = std::ssize(numbers) / channels;
  return {Grid::table(count), Array::of(std::move(numbers), {count, channels})};
}

void expect_costs(const Unary& unary, const Doubles& expected) {
  const auto found = unary.exact().data().to_vector<double>();
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t i = 0; i < found.size(); ++i) {
    EXPECT_TRUE(found[i] == expected[i] || std::abs(found[i] - expected[i]) < 1e-5)
        << found[i] << " at " << i << " should be " << expected[i];
  }
}

TEST(Classifier, ChargesTheNegativeLogOfEachProbability) {
  on_every_simd_target([] {
    TestContext context;
    const auto costs = [&](const Field& scores, ClassifierOptions options = {}) {
      return classifier_costs(Image(scores), options, context);
    };
    const double half = std::log(2);
    const double fifth = std::log(5);
    expect_costs(costs(samples_of({0.0, 1.0, 0.2}, 1)),
                 {0, HUGE_VAL, HUGE_VAL, 0, -std::log(0.8), fifth});
    expect_costs(costs(samples_of<std::uint8_t>({0, 51}, 1), {false, 0.2}),
                 {0, fifth, -std::log(0.8), fifth});
    expect_costs(costs(samples_of({0.0, 0.0, 0.1, 0.1}, 2)), {half, half, half, half});
    EXPECT_LT(costs(samples_of({1e-300}, 1)).at(0, 0, 1), 100);
    expect_costs(costs(samples_of({0.0, HUGE_VAL, -200.0}, 1), {true}),
                 {half, half, HUGE_VAL, 0, 0, 200});
    expect_costs(costs(samples_of({1e4, 1e4, -HUGE_VAL}, 3), {true}), {half, half, HUGE_VAL});
    EXPECT_ERROR(costs(samples_of({0.5, 2.0}, 1)), "sample 1 is 2");
    EXPECT_ERROR(costs(samples_of<double>({0.5, NAN}, 1)), "sample 1 is NaN");
    EXPECT_ERROR(costs(samples_of<double>({0.5, NAN}, 1), {true}), "sample 1 is NaN");
  });
}

TEST(Prior, ChargesTheNegativeLogOfEachShare) {
  TestContext context;
  expect_costs(prior_costs(Grid::table(1), Doubles{3, 0, 1}, context),
               {-std::log(0.75), HUGE_VAL, std::log(4)});
  EXPECT_ERROR(prior_costs(Grid::table(1), Doubles{0, 0}, context), "allow some label");
}

TEST(Constraints, ForbidTheOtherLabelsAndRefuseContradictions) {
  TestContext context;
  const auto seeds = [&](std::vector<int> marks) {
    return Seeds(samples_of(std::move(marks), 1), context);
  };
  const Unary tied =
      constrain({samples_of({0x1p31 + 1, 2.0, 3.0, 4.0}, 2), context}, seeds({0, 2}), context);
  expect_costs(tied, {0x1p31 + 1, 2, HUGE_VAL, 4});
  EXPECT_ERROR(constrain(tied, seeds({0, 1}), context), "ties node 1 to label 0");
  EXPECT_ERROR(constrain(tied, seeds({3, 0}), context), "'fixed' is 3 at node 0");
  EXPECT_ERROR(pool({constrain(tied, seeds({1, 0}), context), nullptr, context},
                    Labels(samples_of<int>({7, 7}, 1), context), context),
               "region 7");
}

TEST(Add, KeepsWhatFloatsWouldRoundAway) {
  TestContext context;
  const Unary large(samples_of<Index>({(Index{1} << 31) + 1, 5}, 2), context);
  const Unary small(samples_of<float>({1, INFINITY}, 2), context);
  expect_costs(Unary::from(add(large, small, -2, context).value(), context),
               {0x1p31 - 1, HUGE_VAL});
}

TEST(Potts, DividesByTheDistanceInAVolume) {
  TestContext context;
  const Pairwise term = potts(Grid({3, 3, 3}, {4, 1, 2}), 6, true, context);
  ASSERT_EQ(term.channels(), 13);
  for (int k = 0; k < 13; ++k) {
    const Offset step = term.offsets()[k];
    EXPECT_FLOAT_EQ(term.at(1, 4, k), 6 / std::hypot(2 * step.x, step.y, 4 * step.z));
  }
}

TEST(LabelCosts, AreRecognisedAtAnyScale) {
  using enum LabelCosts::Kind;
  TestContext context;
  const auto kind = [&](int power, double cap, double corner) {
    auto entries = truncated_costs(5, power, cap).to_vector<double>();
    for (double& entry : entries) entry *= 0.1;
    entries[4] += corner;
    Pairwise term = energy::potts(Grid::picture(2, 2), 1, false, context);
    term.costs = Array::of(entries, {5, 5});
    return LabelCosts(Pairwise::from(term.value(), context), 5).kind();
  };
  EXPECT_EQ(kind(2, 1, 0), potts);
  EXPECT_EQ(kind(1, 2.5, 0), linear);
  EXPECT_EQ(kind(2, HUGE_VAL, 0), quadratic);
  EXPECT_EQ(kind(1, 2, 1e-9), matrix);
}

}  // namespace
}  // namespace kerf::energy
