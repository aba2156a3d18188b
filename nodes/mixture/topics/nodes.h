// From regions and visual words to the categories that recur in a collection.
#pragma once

#include "nodes/mixture/em_ports.h"
#include "nodes/mixture/topics/topic_tables.h"
#include "nodes/mixture/topics/word_counts.h"

namespace kerf::mixture {

struct WordCounts {
  static constexpr About about{"word_counts", "Counts the visual words in each region."};
  In<std::vector<Labels>> words{
      "words", "For each vocabulary, each pixel's word from 0, such as its nearest centre."};
  In<Labels> regions{"regions", "From 1. Pixels of 0 are left out."};
  Out<Array> counts{
      "counts", "A row for each region and a column for each word. The vocabularies take turns."};

  void run(Context& context) { counts = count_words(*words, *regions, context); }
};

struct FindTopics {
  static constexpr About about{
      "topics",
      "Finds the topics, or categories, behind histograms of words. The largest comes first, and "
      "there are fewer when there are fewer different histograms."};
  In<std::vector<Array>> counts{
      "counts", "For each image, a row for each region and a column for each word."};
  In<int> categories{"categories", "How many to look for.", TopicOptions{}.count, Range{1, 1024}};
  In<std::string> method{"method",
                         "In a mixture of multinomials a region has one category. In pLSA and LDA "
                         "each of its words has one.",
                         "multinomial", OneOf{"multinomial|plsa|lda"}};
  In<double> alpha{"alpha", "LDA's prior count of each category in a region.", TopicOptions{}.alpha,
                   Range{1e-3, 1e6}};
  In<int> restarts{"restarts", "How many starts to try.", TopicOptions{}.restarts, Range{1, 100}};
  EmPorts em{TopicOptions{}.em};
  In<Index> seed{"seed", "Picks the random starts.", 0, Range{0}};
  Out<Array> topics{"topics", "For each category, the probability of each word."};
  Out<std::vector<Array>> shares{"shares",
                                 "For each image, how much of each region is of each category."};
  Out<Table> table{"table",
                   "For each category: its share of all words, the regions in which it leads, and "
                   "the images of which those make up at least a hundredth."};
  Out<Array> history{"history", "The log-likelihood of a word, or LDA's bound, round by round."};

  void run(Context& context) {
    const TopicModel model = *method == "plsa"  ? TopicModel::plsa
                             : *method == "lda" ? TopicModel::lda
                                                : TopicModel::multinomial;
    const Corpus corpus = corpus_of(*counts, context);
    const Topics found = find_topics(
        corpus, {*categories, model, *alpha, *restarts, *em, static_cast<std::uint64_t>(*seed)},
        context);
    topics = Array::of(found.words, {found.count, corpus.counts.channels()});
    shares = shares_by_image(corpus, found);
    table = recurrence_table(corpus, found);
    history = Array::of(found.history);
  }
};

struct LabelRegions {
  static constexpr About about{"label_regions", "Paints each region with its leading category."};
  In<Labels> regions{"regions", "From 1."};
  In<Array> shares{"shares", "A row for each region and a column for each category."};
  Out<Labels> labels{"labels", "From 0, and one past the last category where there is no region."};

  void run(Context& context) { labels = label_regions(*regions, *shares, context); }
};

using TopicNodes = Nodes<WordCounts, FindTopics, LabelRegions>;

}  // namespace kerf::mixture
