// A graph with weighted links, as normalized cuts see it, and its division into subgraphs.
#pragma once

#include <kerf/context.h>

namespace kerf::regions {

// For each node of a graph, a number below the count of its nodes.
using Groups = std::vector<std::int32_t>;

struct Affinities {
  struct Link {
    std::int32_t a;  // The lower.
    std::int32_t b;
    double weight;  // Above 0.
  };

  std::int32_t size() const { return static_cast<std::int32_t>(names.size()); }
  // For each node, the sum of its links' weights.
  std::vector<double> degrees() const;

  std::vector<std::int32_t> names;  // What the nodes are called in the whole graph.
  std::vector<Link> links;
};

// One for each group, with the links within it.
std::vector<Affinities> subgraphs(const Affinities& graph, const Groups& groups);

// The connected parts of each group.
Groups connected_groups(const Affinities& graph, const Groups& groups, Context& context);

// Keeps the weightiest connected part of each group. The other parts join those, along the
// heaviest links first. The graph is connected.
Groups made_connected(const Affinities& graph, const Groups& groups, Context& context);

}  // namespace kerf::regions
