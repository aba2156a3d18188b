#include "nodes/mixture/fusion/confusion_tables.h"
#include "nodes/mixture/fusion/raters.h"
#include "tests/nodes/mixture/histories.h"
#include "tests/nodes/random_features.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::mixture {
namespace {

using Words = std::vector<std::string>;
using Numbers = std::vector<double>;

Value column(const Numbers& numbers) { return Array::of(numbers).value(); }
Numbers numbers_in(const Table& table, const char* name) {
  return Array(table.value()[name]).to_vector<double>();
}

// 150 items, each seen by about a third of 25 raters, of whom the first `reliable` are so.
template <class Answer>
Table planted_ratings(int reliable, const Answer& answer) {
  Random random(reliable);
  std::vector<Value::Named> columns;
  for (int rater = 0; rater < 25; ++rater) {
    Numbers cells(150, NAN);
    for (int item = 0; item < 150; ++item) {
      if (random.below(3) == 0) cells[item] = answer(item, rater < reliable, random);
    }
    columns.push_back({concat("r", rater), column(cells)});
  }
  return Table(columns);
}

FusedRatings fuse_planted(const Table& table, Scale scale, int reliable) {
  TestContext context;
  FusedRatings fused = fuse_ratings(ratings_in(table, {}, scale), {30, 0}, context);
  expect_rising(fused.history, 1e-9);
  const Numbers trust = numbers_in(fused.reliability, "reliability");
  for (int rater = 0; rater < 25; ++rater)
    EXPECT_EQ(trust.at(rater) > 0.5, rater < reliable) << rater;
  return fused;
}

TEST(FuseRatings, FindsRandomRatersEvenInTheMajorityAndAveragesTheOthers) {
  for (const int reliable : {25, 20, 7}) {
    const Table table = planted_ratings(reliable, [](int item, bool careful, Random& random) {
      return 1e9 + (careful ? 2 + item % 7 + 0.7 * normal(random) : 10 * random.uniform());
    });
    const Numbers found =
        numbers_in(fuse_planted(table, Scale::automatic, reliable).consensus, "rating");
    for (int item = 0; item < 150; ++item) {
      double sum = 0;
      int count = 0;
      for (int rater = 0; rater < reliable; ++rater) {
        const double cell = Array(table.column(rater)).to_vector<double>()[item];
        sum += std::isnan(cell) ? 0 : cell;
        count += std::isnan(cell) ? 0 : 1;
      }
      if (count == 0) continue;
      EXPECT_NEAR(found[item], sum / count, 0.01);
    }
  }
}

TEST(FuseRatings, FindsRandomRatersOfCategories) {
  for (const int reliable : {25, 10}) {
    const Table table = planted_ratings(reliable, [](int item, bool careful, Random& random) {
      return careful && random.below(10) > 0 ? item % 4 : random.below(4);
    });
    const Numbers found =
        numbers_in(fuse_planted(table, Scale::categories, reliable).consensus, "rating");
    int right = 0;
    for (int item = 0; item < 150; ++item) right += found[item] == item % 4 ? 1 : 0;
    EXPECT_GE(right, 140);
  }
}

TEST(Ratings, AreReadFromBothForms) {
  const Value pets = to_value(Words{"cat", "NA", " dog"});
  const Ratings wide = ratings_in(
      Table({{"photo", to_value(Words{"a", "b", "c"})}, {"ann", pets}, {"bo", pets}}), {}, {});
  EXPECT_EQ(wide.items.texts, (Words{"a", "b", "c"}));
  EXPECT_EQ(wide.raters.texts, (Words{"ann", "bo"}));
  EXPECT_EQ(wide.categories.texts, (Words{"cat", "dog"}));
  EXPECT_EQ(wide.all.size(), 4);

  const Value marks = column({1, 2, 5});
  EXPECT_EQ(ratings_in(Table({{"a", marks}, {"b", marks}}), {}, {}).raters.size(), 2);
  EXPECT_EQ(ratings_in(Table({{"no", column({7, 8, 9})}, {"b", marks}}), {}, {}).raters.size(), 1);

  const Table rows(
      {{"Item", column({1e6, 1e6, 3})}, {"who", to_value(Words{"a", "b", "a"})}, {"score", marks}});
  const Ratings tall = ratings_in(rows, {.rater = "who"}, {});
  EXPECT_EQ(tall.items.texts, (Words{"1000000", "3"}));
  EXPECT_EQ(tall.all.at(2).rater, 0);
  EXPECT_EQ(tall.all.at(2).value, 5);
  EXPECT_ERROR(ratings_in(rows, {}, {}), "row 2 of column 'Item' repeats");
  EXPECT_ERROR(ratings_in(rows, {.rater = "whom"}, {}), "no column 'whom'");
  EXPECT_ERROR(ratings_in(Table({{"a", marks}, {"b", to_value(Words{"1", "2o", "5"})}}), {}, {}),
               "row 2 of column 'b' is '2o'");
  EXPECT_ERROR(ratings_in(Table({{"a", column({NAN})}}), {}, {}), "no rating");
}

TEST(Ratings, AreKnownAsTriplesWithoutTheirNames) {
  Numbers items;
  Numbers raters;
  for (int i = 0; i < 20; ++i) {
    items.push_back(i % 5);
    raters.push_back(i % 4);
  }
  const auto count_raters = [&](const Numbers& second) {
    return ratings_in(Table({{"a", column(items)}, {"b", column(second)}, {"c", column(items)}}),
                      {}, {})
        .raters.size();
  };
  EXPECT_EQ(count_raters(raters), 4);
  EXPECT_EQ(count_raters(items), 3);
}

TEST(Ballots, StandForEveryPixelUnderTheMask) {
  TestContext context;
  std::vector<Grid> grids = awkward_grids();
  grids.push_back(Grid::picture(700, 400));
  for (const Grid& grid : grids) {
    const std::vector images{
        filled<Labels>(grid, 1, context, [](Index x, Index y, int) { return x / 5 - y / 3; }),
        filled<Labels>(grid, 1, context, [](Index x, Index y, int) { return (x + y) / 16 % 3; })};
    const auto mask = filled<Mask>(grid, 1, context, [](Index x, auto...) { return x % 23 != 3; });
    on_every_simd_target([&] {
      Ballots ballots = count_ballots(images, &mask, context);
      for_pixels(grid, [&](Index x, Index y) {
        const Index ballot = ballots.at.at(x, y);
        ASSERT_EQ(ballot >= 0, mask.at(x, y));
        if (ballot < 0) return;
        --ballots.pixels[ballot];
        for (int i = 0; i < 2; ++i)
          ASSERT_EQ(ballots.labels[ballots[ballot][i]], images[i].at(x, y));
      });
      EXPECT_EQ(ballots.pixels, Numbers(ballots.size()));
    });
  }
}

TEST(Staple, RecoversTheTruthAndEachRatersAccuracyWithFewLabelsOrMany) {
  TestContext context;
  Random random(1);
  const Grid grid = Grid::picture(200, 100);
  const Numbers care{0.95, 0.9, 0.8, 0.7, 0};
  for (const Index count : {2, 5, 40}) {
    const auto truth = [&](Index x) { return x * count / grid.width(); };
    std::vector<Labels> images;
    images.reserve(care.size());
    for (const double own : care) {
      images.push_back(filled<Labels>(grid, 1, context, [&](Index x, auto...) {
        return 3 * (random.uniform() < own ? truth(x) : random.below(count));
      }));
    }
    const Ballots ballots = count_ballots(images, nullptr, context);
    const FusedLabels fused = staple(ballots, {20, 0}, context);
    expect_rising(fused.history, 1e-9);
    const Numbers found =
        numbers_in(reliability_table(images, ballots, fused.confusions), "reliability");
    for (int i = 0; i < 5; ++i) EXPECT_NEAR(found[i], care[i] + (1 - care[i]) / count, 0.01);
    Index wrong = 0;
    for_pixels(grid, [&](Index x, Index y) {
      wrong += fused.consensus[ballots.at.at(x, y)] != 3 * truth(x) ? 1 : 0;
    });
    EXPECT_LT(wrong, grid.size() / 100);
  }
}

TEST(Staple, TakesMasksOfOneAnd255AsTheSameAndTellsTheirErrorsApart) {
  TestContext context;
  const auto left_of = [&](Index edge, int set) {
    return filled<Labels>(Grid::picture(100, 4), 1, context,
                          [=](Index x, auto...) { return x < edge ? set : 0; });
  };
  const std::vector images{left_of(40, 255), left_of(40, 1), left_of(30, 255), left_of(46, 1)};
  const auto fused = context.run("fuse_labels", {{"labels", images}});
  EXPECT_EQ(fused.get<Array>("consensus").to_vector<int>(), images[0].data().to_vector<int>());
  EXPECT_NEAR(numbers_in(fused.get<Table>("reliability"), "sensitivity")[2], 0.75, 1e-3);
  EXPECT_NEAR(numbers_in(fused.get<Table>("reliability"), "specificity")[3], 0.9, 1e-3);
}

TEST(Staple, TakesMoreThan65535Labels) {
  TestContext context;
  const Grid grid = Grid::picture(300, 230);
  const auto own =
      filled<Labels>(grid, 1, context, [](Index x, Index y, int) { return 300 * y + x; });
  const Ballots ballots = count_ballots(std::vector{own, own}, nullptr, context);
  EXPECT_EQ(staple(ballots, {}, context).consensus.back(), grid.size() - 1);
}

}  // namespace
}  // namespace kerf::mixture
