#include "nodes/mixture/topics/topic_tables.h"

#include <numeric>

namespace kerf::mixture {

std::vector<Array> shares_by_image(const Corpus& corpus, const Topics& topics) {
  std::vector<Array> images;
  for (std::size_t i = 0; i + 1 < corpus.starts.size(); ++i) {
    const auto first = topics.shares.begin() + corpus.starts[i] * topics.count;
    const Index documents = corpus.starts[i + 1] - corpus.starts[i];
    images.push_back(
        Array::of(std::vector(first, first + documents * topics.count), {documents, topics.count}));
  }
  return images;
}

Table recurrence_table(const Corpus& corpus, const Topics& topics) {
  std::vector<double> shares(topics.count);
  std::vector<Index> regions(topics.count);
  std::vector<Index> images(topics.count);
  for (std::size_t i = 0; i + 1 < corpus.starts.size(); ++i) {
    std::vector<double> led(topics.count);
    for (Index document = corpus.starts[i]; document < corpus.starts[i + 1]; ++document) {
      const double length = corpus.lengths[document];
      const float* own = &topics.shares[document * topics.count];
      const Index leader = std::max_element(own, own + topics.count) - own;
      led[leader] += length;
      regions[leader] += length > 0 ? 1 : 0;
      for (int k = 0; k < topics.count; ++k) shares[k] += own[k] * length / corpus.words;
    }
    const double whole = std::accumulate(led.begin(), led.end(), 0.0);
    for (int k = 0; k < topics.count; ++k) images[k] += led[k] > 0 && 100 * led[k] >= whole ? 1 : 0;
  }
  std::vector<Index> categories(topics.count);
  std::iota(categories.begin(), categories.end(), 0);
  return Table({{"category", Array::of(categories).value()},
                {"share", Array::of(shares).value()},
                {"regions", Array::of(regions).value()},
                {"images", Array::of(images).value()}});
}

}  // namespace kerf::mixture
