#include "nodes/mixture/topics/topics.h"

#include <numeric>

#include "nodes/mixture/topics/dirichlet.h"
#include "nodes/mixture/topics/products.h"

namespace kerf::mixture {
namespace {

constexpr double imagined_count = 0.01;  // Of each word in each topic.
constexpr double start_share = 0.9;      // Of a document, for the topic of its cluster.
constexpr double least_weight = 1e-12;   // Keeps products of floats clear of the denormals.

// What all the models have: the topics, and each document's share in them.
class TopicState {
 public:
  TopicState(const Corpus& corpus, std::span<const int> clusters, Context& context)
      : corpus_(&corpus),
        count_(1 + *std::max_element(clusters.begin(), clusters.end())),
        vocabulary_(corpus.counts.channels()),
        shares_(corpus.zeros(count_, context)) {
    for (Index document = 0; document < std::ssize(clusters); ++document) {
      shares_.at(document, 0, clusters[document]) = 1;
    }
    sum(context, [&](Strip strip, double* sums) {
      correlate(shares_, corpus.counts, strip, sums);
      return 0.0;
    });
    fit_words();
  }

  Topics sorted(History history) const {
    std::vector<std::pair<double, int>> order;
    order.reserve(count_);
    for (int k = 0; k < count_; ++k) order.emplace_back(-words_of(k), k);
    std::sort(order.begin(), order.end());
    Topics topics{count_, {}, {}, std::move(history)};
    for (const auto& [size, k] : order) {
      const auto first = words_.begin() + k * vocabulary_;
      topics.words.insert(topics.words.end(), first, first + vocabulary_);
    }
    for (Index document = 0; document < std::ssize(corpus_->lengths); ++document) {
      for (const auto& [size, k] : order) topics.shares.push_back(shares_.at(document, 0, k));
    }
    return topics;
  }

 protected:
  // `add(strip, sums)` adds to the counts of each topic's words, and returns a log-likelihood.
  template <class Add>
  double sum(Context& context, const Add& add) {
    const Strips strips(corpus_->counts.grid());
    const std::vector<double> zeros(count_ * vocabulary_ + 1);
    const auto chunk = [&](Index begin, Index end) {
      std::vector<double> sums = zeros;
      for (Index i = begin; i < end; ++i) sums.back() += add(strips[i], sums.data());
      return sums;
    };
    sums_ = context.reduce(strips.size(), 2, zeros, chunk, add_each);
    return (sums_.back() + log_prior_) / corpus_->words;
  }

  void fit_words() {
    words_.clear();
    log_prior_ = 0;
    for (int k = 0; k < count_; ++k) {
      const double total = words_of(k) + imagined_count * vocabulary_;
      for (const double count : std::span(sums_).subspan(k * vocabulary_, vocabulary_)) {
        log_prior_ +=
            imagined_count * std::log(words_.emplace_back((count + imagined_count) / total));
      }
    }
  }

  double words_of(int k) const {
    const auto first = sums_.begin() + k * vocabulary_;
    return std::accumulate(first, first + vocabulary_, 0.0);
  }

  const Corpus* corpus_;
  int count_;
  Index vocabulary_;
  Planes<float> shares_;
  std::vector<double> words_;
  std::vector<double> sums_;
  double log_prior_ = 0;
};

class Multinomials : public TopicState {
 public:
  using TopicState::TopicState;

  double expect(Context& context) {
    std::vector<float> logs;
    logs.reserve(words_.size());
    for (const double word : words_) logs.push_back(static_cast<float>(std::log(word)));
    return sum(context, [&](Strip strip, double* sums) {
      combine(corpus_->counts, logs, strip, shares_);
      double likelihood = 0;
      std::vector<double> joint(count_);
      corpus_->for_each(strip, [&](Index document) {
        for (int k = 0; k < count_; ++k) joint[k] = log_weights_[k] + shares_.at(document, 0, k);
        likelihood += to_posteriors(joint);
        for (int k = 0; k < count_; ++k) shares_.at(document, 0, k) = static_cast<float>(joint[k]);
      });
      correlate(shares_, corpus_->counts, strip, sums);
      return likelihood;
    });
  }

  void maximise() {
    fit_words();
    const Index documents = corpus_->starts.back();
    for (int k = 0; k < count_; ++k) {
      const float* shares = shares_.row(0, k);
      log_weights_[k] = std::log(std::accumulate(shares, shares + documents, 1e-30) / documents);
    }
  }

 private:
  std::vector<double> log_weights_ = std::vector<double>(count_, -std::log(count_));
};

// Each word has a topic of its own. With `alpha` it is LDA, and without it pLSA.
class Aspects : public TopicState {
 public:
  Aspects(const Corpus& corpus, std::span<const int> clusters, std::optional<double> alpha,
          Context& context)
      : TopicState(corpus, clusters, context),
        alpha_(alpha),
        weights_(corpus.zeros(count_, context)),
        ratios_(corpus.counts.grid(), corpus.counts.channels(), context) {
    for (int k = 0; k < count_; ++k) {
      for (float& share : std::span(shares_.row(0, k), clusters.size())) {
        share = static_cast<float>(start_share * share + (1 - start_share) / count_);
      }
    }
  }

  // A document's weights are fitted here, from its last shares, where its strip is at hand.
  double expect(Context& context) {
    const std::vector<float> by_topic(words_.begin(), words_.end());
    std::vector<float> by_word(words_.size());
    for (Index i = 0; i < std::ssize(words_); ++i) {
      by_word[i % vocabulary_ * count_ + i / vocabulary_] = by_topic[i];
    }
    const double objective = sum(context, [&](Strip strip, double* sums) {
      const double divergence = fit_weights(strip);
      combine(weights_, by_word, strip, ratios_);
      const double likelihood = divide_counts(corpus_->counts, strip, ratios_);
      correlate(weights_, ratios_, strip, sums);
      combine(ratios_, by_topic, strip, shares_);
      for (int k = 0; k < count_; ++k) {
        corpus_->for_each(strip, [&](Index document) {
          const auto length = static_cast<float>(corpus_->lengths[document]);
          shares_.at(document, 0, k) *= length > 0 ? weights_.at(document, 0, k) / length : 0;
        });
      }
      return likelihood - divergence;
    });
    for (std::size_t i = 0; i < words_.size(); ++i) sums_[i] *= words_[i];
    return objective;
  }

  void maximise() { fit_words(); }

 private:
  double fit_weights(Strip strip) {
    double divergence = 0;
    std::vector<double> weights(count_);
    corpus_->for_each(strip, [&](Index document) {
      const double length = alpha_ ? corpus_->lengths[document] : 1;
      for (int k = 0; k < count_; ++k) weights[k] = length * shares_.at(document, 0, k);
      if (alpha_) divergence += to_dirichlet_weights(weights, *alpha_);
      for (int k = 0; k < count_; ++k) {
        weights_.at(document, 0, k) = static_cast<float>(std::max(weights[k], least_weight));
      }
    });
    return divergence;
  }

  std::optional<double> alpha_;
  Planes<float> weights_;  // Theta, or for LDA exp E[ln theta].
  Planes<float> ratios_;   // Each count over its word's probability in the document.
};

}  // namespace

Topics find_topics(const Corpus& corpus, const TopicOptions& options, Context& context) {
  const auto best = [&](const auto& make) {
    const auto start = [&](int i) {
      return make(
          cluster_documents(corpus, options.count, options.seed * options.restarts + i, context));
    };
    const auto [model, history] = best_of_starts(options.restarts, start, options.em, context);
    return model.sorted(history);
  };
  if (options.model == TopicModel::multinomial) {
    return best([&](const auto& clusters) { return Multinomials(corpus, clusters, context); });
  }
  const auto alpha = options.model == TopicModel::lda ? std::optional(options.alpha) : std::nullopt;
  return best([&](const auto& clusters) { return Aspects(corpus, clusters, alpha, context); });
}

}  // namespace kerf::mixture
