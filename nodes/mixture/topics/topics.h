// Topics, each a distribution phi over words, from documents with n_dw of each word. EM raises
//   multinomial:  sum_d log sum_k pi_k prod_w phi_kw^n_dw    (a document has one topic)
//   plsa:         sum_dw n_dw log sum_k theta_dk phi_kw      (Hofmann 1999)
//   lda:          a variational bound on the same with theta_d ~ Dirichlet(alpha) integrated out
//                 (Blei, Ng and Jordan 2003)
// together with the log of a weak prior on phi, which keeps every word possible.
#pragma once

#include "nodes/mixture/em.h"
#include "nodes/mixture/topics/corpus.h"

namespace kerf::mixture {

enum class TopicModel : std::uint8_t { multinomial, plsa, lda };

struct TopicOptions {
  int count = 4;
  TopicModel model = TopicModel::multinomial;
  double alpha = 0.5;
  int restarts = 4;
  EmOptions em{100, 1e-5};
  std::uint64_t seed = 0;
};

// The topic with the most words comes first.
struct Topics {
  int count;                  // Fewer than asked for if there are fewer different documents.
  std::vector<double> words;  // (topics, words): phi.
  std::vector<float> shares;  // (documents, topics): how much of a document belongs to each.
  History history;            // In nats a word.
};

Topics find_topics(const Corpus& corpus, const TopicOptions& options, Context& context);

}  // namespace kerf::mixture
