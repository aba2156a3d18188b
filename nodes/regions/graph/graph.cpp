#include "nodes/regions/graph/graph.h"

#include <kerf/strips.h>

#include "nodes/regions/graph/graph_boundaries.h"
#include "nodes/regions/graph/nearest_pixel.h"
#include "nodes/regions/part_sums.h"

namespace kerf::regions {
namespace {

// Calls `visit(region, strip)` for each run that is not background.
template <class Visit>
void for_region_runs(const Parts& parts, const Visit& visit) {
  for (Index row = 0; row < parts.runs.grid().rows(); ++row) {
    parts.runs.in_row(row, [&](std::int32_t run, Index begin, Index end) {
      if (parts.of_run[run] > 0) visit(parts.of_run[run] - 1, Strip{row, begin, end - begin});
    });
  }
}

Index vocabulary_size(const Labels& words) {
  std::int32_t highest = 0;
  for (Index row = 0, width = words.grid().width(); row < words.grid().rows(); ++row) {
    std::uint32_t most = 0;
    for (const std::int32_t word : std::span(words.row(row), width)) {
      most = std::max(most, static_cast<std::uint32_t>(word));
    }
    if (most > 65535) {
      throw Error("'words' holds ", static_cast<std::int32_t>(most), " in row ", row,
                  ", but must be the labels of clusters, from 0 to 65535.");
    }
    highest = std::max<std::int32_t>(highest, most);
  }
  return highest + 1;
}

Rows<double> count_words(const Parts& parts, const std::vector<Labels>& vocabularies,
                         Context& context) {
  std::vector<Index> first{0};
  for (const Labels& words : vocabularies) first.push_back(first.back() + vocabulary_size(words));
  Rows<double> counts(parts.count, first.back(), context);
  context.parallel_for(std::ssize(vocabularies), 1, [&](Index i, Index /*end*/) {
    const Labels& words = vocabularies[i];
    const NearestPixel nearest(parts.runs.grid(), words.grid(), "words");
    const double part = 1.0 / std::ssize(vocabularies);
    for_region_runs(parts, [&](Index region, Strip run) {
      const std::int32_t* in_row = words.row(nearest.row(run.row));
      double* to = &counts[region][first[i]];
      for (Index x = run.x, end = run.x + run.size; x < end; x = nearest.next(x)) {
        to[in_row[nearest.x(x)]] += part * static_cast<double>(std::min(nearest.next(x), end) - x);
      }
    });
  });
  return counts;
}

}  // namespace

Regions number_pixels(const Grid& grid, const Mask* mask, Context& context) {
  if (mask != nullptr) require_same_shape(mask->grid(), "mask", grid, "like");
  if (grid.size() > std::numeric_limits<std::int32_t>::max()) {
    throw Error(grid.name("the image"), " has ", grid.size(), " pixels, too many to label each.");
  }
  Regions pixels{Labels(grid, context), 0};
  for (Index row = 0; row < grid.rows(); ++row) {
    for (Index x = 0; x < grid.width(); ++x) {
      pixels.labels.at(x, row) = mask == nullptr || mask->at(x, row) ? ++pixels.count : 0;
    }
  }
  return pixels;
}

RegionGraph region_graph(const Parts& parts, const Measurements& measurements, Context& context) {
  const Index count = parts.count;
  const Index channels = measurements.features != nullptr ? measurements.features->channels() : 0;
  const Rows<double> none(count, 0, context);
  RegionGraph graph{parts.paint(context).labels,
                    {count, 1, context},
                    {count, 3, context},
                    {count, channels, context},
                    count_words(parts, measurements.words, context),
                    {0, 2, context},
                    none,
                    none};
  if (channels > 0) {
    const Buffer<double> sums = part_sums(parts, *measurements.features, context);
    std::copy(sums.begin() + channels, sums.end(), graph.means[0].data());
  }
  const Index height = parts.runs.grid().height();
  for_region_runs(parts, [&](Index region, Strip run) {
    const Index z = run.row / height;
    graph.areas[region][0] += run.size;
    graph.centroids[region][0] += run.size * (run.x + (run.size - 1) / 2.0);
    graph.centroids[region][1] += run.size * (run.row - z * height);
    graph.centroids[region][2] += run.size * z;
  });
  for (Rows<double>* sums : {&graph.centroids, &graph.means, &graph.histograms}) {
    for (Index region = 0; region < count; ++region) {
      for (double& sum : (*sums)[region]) sum /= graph.area(region);
    }
  }
  measure_boundaries(parts, measurements.cues, graph, context);
  return graph;
}

}  // namespace kerf::regions
