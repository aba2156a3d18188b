#include "nodes/mixture/topics/topics.h"

#include "nodes/mixture/topics/dirichlet.h"
#include "nodes/mixture/topics/word_counts.h"
#include "tests/nodes/mixture/histories.h"
#include "tests/nodes/random_features.h"
#include "tests/nodes/simd_targets.h"

namespace kerf::mixture {
namespace {

constexpr Index planted_words = 13;

// Topic k has the words 4k to 4k + 4, so it shares one with the next.
double planted_probability(Index k, Index word) {
  return word >= 4 * k && word <= 4 * k + 4 ? 0.2 : 0;
}
Index main_topic(Index document) { return std::array{0, 0, 0, 1, 1, 2}[document % 6]; }

// Every fifth document takes the share `mixed` of its words from another topic.
Corpus planted_corpus(double mixed, Context& context) {
  Random random(2);
  constexpr Index documents = 1110;
  std::vector<int> counts(documents * planted_words);
  for (Index i = 0; i < documents * 100; ++i) {
    const Index document = i / 100;
    const bool strays = document % 5 == 0 && random.uniform() < mixed;
    const Index topic = (main_topic(document) + (strays ? 1 : 0)) % 3;
    ++counts[document * planted_words + 4 * topic + random.below(5)];
  }
  return corpus_of(std::vector{Array::of(counts, {documents, planted_words})}, context);
}

TEST(Topics, RecoverWhatWasPlantedAndNeverLowerTheirObjective) {
  TestContext context;
  for (const auto model : {TopicModel::multinomial, TopicModel::plsa, TopicModel::lda}) {
    const double mixed = model == TopicModel::multinomial ? 0 : 0.3;
    const Corpus corpus = planted_corpus(mixed, context);
    on_every_simd_target([&] {
      const Topics found = find_topics(corpus, {3, model, 0.1, 2, {60, 0}}, context);
      expect_rising(found.history, 1e-6);
      ASSERT_EQ(found.count, 3);
      for (Index i = 0; i < 3 * planted_words; ++i) {
        ASSERT_NEAR(found.words[i], planted_probability(i / planted_words, i % planted_words),
                    0.015);
      }
      for (Index document = 0; document < corpus.starts.back(); ++document) {
        ASSERT_NEAR(found.shares[3 * document + main_topic(document)],
                    document % 5 == 0 ? 1 - mixed : 1, 0.2);
      }
      if (mixed > 0) return;
      const double choice = std::log(1.0 / 2) / 2 + std::log(1.0 / 3) / 3 + std::log(1.0 / 6) / 6;
      EXPECT_NEAR(found.history.back(), std::log(0.2) + choice / 100, 1e-3);
    });
  }
}

TEST(Topics, AreFewerForFewDifferentDocumentsAndRefuseBadCounts) {
  TestContext context;
  const auto corpus = [&](const std::vector<double>& wide) {
    return corpus_of(std::vector{Array::of(wide, {2, 2}), Array::of(std::vector{5}, {1, 1})},
                     context);
  };
  for (const auto model : {TopicModel::multinomial, TopicModel::plsa, TopicModel::lda}) {
    const Topics found = find_topics(corpus({0, 9, 0, 0}), {6, model}, context);
    EXPECT_EQ(found.count, 2);
    EXPECT_GT(found.shares.at(0), 0.9);
    EXPECT_GT(found.shares.at(5), 0.9);
  }
  EXPECT_ERROR(corpus({0, 9, NAN, 0}), "row 1 and column 0");
}

TEST(Dirichlet, MatchesTheClosedFormOfABeta) {
  // Beta(3, 1) has the density 3 t^2, E[ln t] = -1/3 and E[ln (1 - t)] = -11/6.
  std::array counts{2.0, 0.0};
  EXPECT_NEAR(to_dirichlet_weights(counts, 1), std::log(3) - 2.0 / 3, 1e-7);
  EXPECT_NEAR(counts[0], std::exp(-1.0 / 3), 1e-7);
  EXPECT_NEAR(counts[1], std::exp(-11.0 / 6), 1e-7);
}

TEST(WordCounts, CountEachVocabularyInEachRegionAndPaintItsLeader) {
  TestContext context;
  const auto labels = [&](const std::vector<int>& row) {
    return Labels(context.planes<int>({row}), context);
  };
  const Labels regions = labels({0, 1, 1, 2});
  const Array counts =
      count_words(std::vector{labels({0, 1, 1, 0}), labels({1, 0, -1, 0})}, regions, context);
  EXPECT_EQ(counts.to_vector<int>(), (std::vector{0, 1, 2, 0, 1, 1, 0, 0}));
  EXPECT_EQ(label_regions(regions, counts, context).data().to_vector<int>(),
            (std::vector{4, 2, 2, 0}));
}

}  // namespace
}  // namespace kerf::mixture
