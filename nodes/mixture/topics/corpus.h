// Documents as counts of words, from several images, in the layout of products.h.
#pragma once

#include <kerf/image.h>
#include <kerf/strips.h>

namespace kerf::mixture {

struct Corpus {
  Features counts;              // A channel for each word. Empty documents fill the last block.
  std::vector<double> lengths;  // Of the real documents.
  std::vector<Index> starts;    // Each image's first document, and last their number.
  double words;                 // The sum of the lengths.

  // Calls `visit(document)` for each real document of the strip.
  template <class Visit>
  void for_each(Strip strip, const Visit& visit) const {
    const Index end = std::min(strip.x + strip.size, starts.back());
    for (Index document = strip.x; document < end; ++document) visit(document);
  }

  // A table for `channels` numbers of each document, all 0.
  Planes<float> zeros(int channels, Context& context) const;
};

// Each array is (documents, words). A narrower one lacks the last words.
Corpus corpus_of(std::span<const Array> images, Context& context);

// A cluster for each document, by k-means on the roots of the words' shares (Hellinger's distance).
// There are fewer than `count` if there are fewer different documents.
std::vector<int> cluster_documents(const Corpus& corpus, int count, std::uint64_t seed,
                                   Context& context);

}  // namespace kerf::mixture
