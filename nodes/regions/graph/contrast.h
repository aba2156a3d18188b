// How unlike two neighbouring regions are. Each piece of evidence is a factor of
//
//   1 + contrast = (1 + |mean_a - mean_b|)^means  (1 + 30 H^2)^words  prod_i (1 + cue_i)^cues_i,
//
// where H is the Hellinger distance of their histograms. A product asks the pieces to agree: an
// edge within a texture, or a smooth change of colour, makes little contrast on its own.
#pragma once

#include <kerf/region_graph.h>

#include <cmath>

namespace kerf::regions {

struct ContrastWeights {
  double means = 1;
  double words = 1;
  std::vector<double> cues{};  // One for each of the graph's, or none for 1 each.
};

// Keeps its own copy of a graph's features, so that regions and boundaries can be pooled.
class Contrasts {
 public:
  Contrasts(const RegionGraph& graph, ContrastWeights weights, Context& context);

  // From 0, where nothing tells the regions apart, to 1e30.
  double of(Index boundary, Index region_a, Index region_b) const;

  // `share` is the part that `from` has in the area, or the length, of both.
  void pool_regions(Index from, Index into, double share);
  void pool_boundaries(Index from, Index into, double share);

 private:
  ContrastWeights weights_;
  Rows<double> means_;
  Rows<double> roots_;  // The square roots of the histograms.
  Rows<double> cues_;
};

}  // namespace kerf::regions
