#include "nodes/mixture/topics/corpus.h"

#include <cmath>
#include <numeric>

#include "nodes/clustering/kmeans/kmeans.h"
#include "nodes/features/constant.h"
#include "nodes/mixture/topics/products.h"

namespace kerf::mixture {
namespace {

constexpr Index max_vocabulary = 65536;

void copy_documents(const Array& counts, Index image, Corpus& corpus) {
  const std::vector<float> cells = counts.to_vector<float>();
  const Index words = counts.shape()[1];
  for (Index i = 0; i < std::ssize(cells); ++i) {
    if (!(cells[i] >= 0 && cells[i] <= 1e12)) {
      throw Error("counts ", image, " has ", cells[i], " in row ", i / words, " and column ",
                  i % words, ", but a count must be from 0 to 1e12.");
    }
    const Index document = corpus.starts[image] + i / words;
    corpus.counts.at(document, 0, static_cast<int>(i % words)) = cells[i];
    corpus.lengths[document] += cells[i];
  }
}

}  // namespace

Planes<float> Corpus::zeros(int channels, Context& context) const {
  Planes<float> table(counts.grid(), channels, context);
  features::set_all(table, 0, context);
  return table;
}

Corpus corpus_of(std::span<const Array> images, Context& context) {
  std::vector<Index> starts{0};
  Index vocabulary = 1;
  for (const Array& counts : images) {
    if (counts.rank() != 2 || counts.shape()[1] > max_vocabulary) {
      throw Error("counts ", starts.size() - 1, " has the shape ", counts.shape_text(),
                  ", but needs a row for each document and a column for each of at most ",
                  max_vocabulary, " words.");
    }
    starts.push_back(starts.back() + counts.shape()[0]);
    vocabulary = std::max(vocabulary, counts.shape()[1]);
  }
  const Index padded = (starts.back() + document_block - 1) / document_block * document_block;
  Corpus corpus{Features(Grid::table(padded), static_cast<int>(vocabulary), context),
                std::vector<double>(starts.back()), starts, 0};
  features::set_all(corpus.counts, 0, context);
  context.parallel_for(std::ssize(images), 1,
                       [&](Index i, Index /*end*/) { copy_documents(images[i], i, corpus); });
  corpus.words = std::accumulate(corpus.lengths.begin(), corpus.lengths.end(), 0.0);
  if (corpus.words == 0) throw Error("'counts' holds no word, so there is nothing to learn from.");
  return corpus;
}

std::vector<int> cluster_documents(const Corpus& corpus, int count, std::uint64_t seed,
                                   Context& context) {
  std::vector<Index> documents;
  for (Index i = 0; i < std::ssize(corpus.lengths); ++i) {
    if (corpus.lengths[i] > 0) documents.push_back(i);
  }
  Features roots(Grid::table(std::ssize(documents)), corpus.counts.channels(), context);
  context.parallel_for(roots.channels(), 8, [&](Index begin, Index end) {
    for (auto word = static_cast<int>(begin); word < end; ++word) {
      std::transform(documents.begin(), documents.end(), roots.row(0, word), [&](Index i) {
        return std::sqrt(corpus.counts.at(i, 0, word) / static_cast<float>(corpus.lengths[i]));
      });
    }
  });
  const Labels labels =
      clustering::kmeans(roots, {.k = count, .max_iterations = 10, .seed = seed}, context).labels;
  std::vector<int> clusters(corpus.lengths.size());
  for (Index i = 0; i < std::ssize(documents); ++i) clusters[documents[i]] = labels.at(i, 0);
  return clusters;
}

}  // namespace kerf::mixture
