// Normalized cuts (Shi and Malik 2000). A division of a graph into A and B costs
//
//   Ncut = cut(A, B) / volume(A) + cut(A, B) / volume(B),
//
// where the cut sums the weights between them, and a volume sums the degrees of the nodes. The
// lowest eigenvectors of the graph's Laplacian minimise a relaxation of it.
//
// Every group that comes back is connected, so parts of the graph that no link joins are always
// apart, whatever count was asked for.
#pragma once

#include "nodes/regions/graph/affinities.h"
#include "nodes/regions/graph/contrast.h"

namespace kerf::regions {

// The weight of a boundary is  length * exp(-contrast / sigma),  and at least 1e-6 of its length.
Affinities region_affinities(const RegionGraph& graph, const Contrasts& contrasts, double sigma);

// Cuts the part with the lowest Ncut in two, at the best level of its second eigenvector, until
// that Ncut is above `threshold` or there are `count` parts.
Groups recursive_cuts(const Affinities& graph, double threshold, Index count, Context& context);

// Clusters the nodes by k-means on the directions of the lowest `count` eigenvectors (Ng, Jordan
// and Weiss 2001).
Groups k_way_cut(const Affinities& graph, Index count, std::uint64_t seed, Context& context);

// Balance alone makes it worth while to cut through a flat area. This joins the neighbouring groups
// that have next to no contrast between them, or the same words as wholes, so that their contrast
// was noise. `affinities` are those of `graph`.
Groups without_flat_cuts(const RegionGraph& graph, const Affinities& affinities, Groups groups,
                         Context& context);

}  // namespace kerf::regions
