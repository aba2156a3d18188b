#include "nodes/regions/graph/affinities.h"

#include "nodes/regions/disjoint_sets.h"

namespace kerf::regions {

std::vector<double> Affinities::degrees() const {
  std::vector<double> sums(size());
  for (const auto& [a, b, weight] : links) {
    sums[a] += weight;
    sums[b] += weight;
  }
  return sums;
}

std::vector<Affinities> subgraphs(const Affinities& graph, const Groups& groups) {
  std::vector<Affinities> parts;
  std::vector<std::int32_t> part_of(graph.size(), -1);
  std::vector<std::int32_t> renamed(graph.size());
  for (std::int32_t node = 0; node < graph.size(); ++node) {
    std::int32_t& part = part_of[groups[node]];
    if (part < 0) {
      part = static_cast<std::int32_t>(parts.size());
      parts.emplace_back();
    }
    renamed[node] = parts[part].size();
    parts[part].names.push_back(graph.names[node]);
  }
  for (const auto& [a, b, weight] : graph.links) {
    if (groups[a] != groups[b]) continue;
    parts[part_of[groups[a]]].links.push_back({renamed[a], renamed[b], weight});
  }
  return parts;
}

Groups connected_groups(const Affinities& graph, const Groups& groups, Context& context) {
  DisjointSets sets(graph.size(), context);
  for (const Affinities::Link& link : graph.links) {
    if (groups[link.a] == groups[link.b]) sets.unite(link.a, link.b);
  }
  return sets.roots();
}

Groups made_connected(const Affinities& graph, const Groups& groups, Context& context) {
  Groups parts = connected_groups(graph, groups, context);
  const std::vector<double> degrees = graph.degrees();
  std::vector<double> volumes(graph.size());
  for (std::int32_t node = 0; node < graph.size(); ++node) volumes[parts[node]] += degrees[node];
  std::vector<std::int32_t> kept(graph.size(), -1);
  for (std::int32_t node = 0; node < graph.size(); ++node) {
    std::int32_t& best = kept[groups[node]];
    if (best < 0 || volumes[parts[node]] > volumes[best]) best = parts[node];
  }
  const auto is_kept = [&](std::int32_t part) { return kept[groups[part]] == part; };

  std::vector<Affinities::Link> between;
  for (const auto& [a, b, weight] : graph.links) {
    if (parts[a] != parts[b]) between.push_back({parts[a], parts[b], weight});
  }
  std::stable_sort(between.begin(), between.end(),
                   [](const auto& one, const auto& other) { return one.weight > other.weight; });
  DisjointSets sets(graph.size(), context);
  for (const Affinities::Link& link : between) {
    std::int32_t a = sets.find(link.a);
    std::int32_t b = sets.find(link.b);
    if (is_kept(a)) std::swap(a, b);
    if (!is_kept(a)) sets.attach(a, b);
  }
  for (std::int32_t& part : parts) part = sets.find(part);
  return parts;
}

}  // namespace kerf::regions
