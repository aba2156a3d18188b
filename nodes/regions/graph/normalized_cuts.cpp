#include "nodes/regions/graph/normalized_cuts.h"

#include <map>

#include "nodes/clustering/kmeans/kmeans.h"
#include "nodes/features/points.h"
#include "nodes/regions/disjoint_sets.h"
#include "nodes/regions/graph/spectrum.h"

namespace kerf::regions {
namespace {

// Which side of the level with the lowest Ncut each node is on. Every level is tried.
Groups sides_of_best_level(const Affinities& graph, const std::vector<double>& heights) {
  std::vector<std::pair<double, std::int32_t>> order;
  order.reserve(graph.size());
  for (std::int32_t node = 0; node < graph.size(); ++node) order.emplace_back(heights[node], node);
  std::sort(order.begin(), order.end());
  Groups ranks(graph.size());
  for (std::int32_t rank = 0; rank < graph.size(); ++rank) ranks[order[rank].second] = rank;

  std::vector<double> cut_changes(graph.size());
  double total = 0;
  for (const auto& [a, b, weight] : graph.links) {
    cut_changes[std::min(ranks[a], ranks[b])] += weight;
    cut_changes[std::max(ranks[a], ranks[b])] -= weight;
    total += 2 * weight;
  }
  const std::vector<double> degrees = graph.degrees();
  std::pair best(HUGE_VAL, 0);
  double cut = 0;
  double volume = 0;
  for (std::int32_t rank = 0; rank + 1 < graph.size(); ++rank) {
    cut += cut_changes[rank];
    volume += degrees[order[rank].second];
    best = std::min(best, {cut / volume + cut / (total - volume), rank});
  }
  for (std::int32_t& rank : ranks) rank = rank > best.second ? 1 : 0;
  return ranks;
}

// A connected graph, with the best way found to cut it in two.
struct Bisection {
  void plan(Context& context) {
    if (graph.size() < 2) return;
    const Eigenpair second = lowest_eigenpairs(graph, 1, context)[0];
    sides = made_connected(graph, sides_of_best_level(graph, second.vector), context);
    double cut = 0;
    std::array<double, 2> volumes{};
    for (const auto& [a, b, weight] : graph.links) {
      cut += sides[a] != sides[b] ? weight : 0;
      for (const std::int32_t end : {a, b}) volumes[sides[end] == sides[0] ? 0 : 1] += weight;
    }
    ncut = cut / volumes[0] + cut / volumes[1];
  }

  Affinities graph;
  Groups sides{};
  double ncut = HUGE_VAL;
};

std::vector<Affinities> connected_subgraphs(const Affinities& graph, Context& context) {
  return subgraphs(graph, connected_groups(graph, Groups(graph.size()), context));
}

void name_group(const Affinities& part, Groups& groups) {
  for (const std::int32_t name : part.names) groups[name] = part.names[0];
}

// One group more than there are eigenvectors, for the constant one counts too.
Groups cluster_directions(const Affinities& graph, std::span<const Eigenpair> pairs,
                          std::uint64_t seed, Context& context) {
  if (pairs.empty()) return Groups(graph.size());
  const int k = static_cast<int>(pairs.size()) + 1;
  const std::vector<double> degrees = graph.degrees();
  const double constant = 1 / std::sqrt(std::accumulate(degrees.begin(), degrees.end(), 0.0));
  Features directions(Grid::table(graph.size()), k, context);
  for (Index node = 0; node < graph.size(); ++node) {
    double squares = constant * constant;
    for (const Eigenpair& pair : pairs) squares += pair.vector[node] * pair.vector[node];
    for (int c = 0; c < k; ++c) {
      directions.at(node, 0, c) =
          (c > 0 ? pairs[c - 1].vector[node] : constant) / std::sqrt(squares);
    }
  }
  const Labels labels = clustering::kmeans(directions, {.k = k, .seed = seed}, context).labels;
  return made_connected(graph, {labels.row(0), labels.row(0) + graph.size()}, context);
}

// For each group, the share of its pixels that has each word.
std::map<std::int32_t, std::vector<double>> pooled_words(const RegionGraph& graph,
                                                         const Groups& groups) {
  std::map<std::int32_t, std::vector<double>> pooled;
  for (std::int32_t region = 0; region < graph.regions(); ++region) {
    std::vector<double>& counts = pooled[groups[region]];
    counts.resize(graph.histograms.columns());
    for (std::size_t word = 0; word < counts.size(); ++word) {
      counts[word] += graph.area(region) * graph.histograms[region][word];
    }
  }
  for (auto& [group, counts] : pooled) {
    const double total = std::reduce(counts.begin(), counts.end());
    for (double& count : counts) count /= total;
  }
  return pooled;
}

}  // namespace

Affinities region_affinities(const RegionGraph& graph, const Contrasts& contrasts, double sigma) {
  Affinities affinities{std::vector<std::int32_t>(graph.regions()), {}};
  std::iota(affinities.names.begin(), affinities.names.end(), 0);
  for (Index e = 0; e < graph.boundaries(); ++e) {
    const auto [a, b] = graph.ends(e);
    const double likeness = std::max(1e-6, std::exp(-contrasts.of(e, a, b) / sigma));
    affinities.links.push_back({a, b, graph.length(e) * likeness});
  }
  return affinities;
}

Groups recursive_cuts(const Affinities& graph, double threshold, Index count, Context& context) {
  std::multimap<double, Bisection> parts;
  const auto add = [&](std::vector<Affinities> fresh) {
    const bool done = std::ssize(parts) + std::ssize(fresh) >= count;
    std::vector<Bisection> planned(fresh.size());
    context.parallel_for(std::ssize(fresh), 1, [&](Index i, Index /*end*/) {
      planned[i].graph = std::move(fresh[i]);
      if (!done) planned[i].plan(context);
    });
    for (Bisection& part : planned) parts.emplace(double{part.ncut}, std::move(part));
  };
  add(connected_subgraphs(graph, context));
  while (!parts.empty() && std::ssize(parts) < count) {
    const double ncut = parts.begin()->first;
    if (ncut > threshold || ncut == HUGE_VAL) break;
    const Bisection best = std::move(parts.extract(parts.begin()).mapped());
    add(subgraphs(best.graph, best.sides));
  }
  Groups groups(graph.size());
  for (const auto& [ncut, part] : parts) name_group(part.graph, groups);
  return groups;
}

// The spectrum of the graph is the union of those of its connected parts, each of which adds a 0.
Groups k_way_cut(const Affinities& graph, Index count, std::uint64_t seed, Context& context) {
  constexpr Index most_elements = Index{1} << 25;
  if (count * graph.size() > most_elements) {
    throw Error("k-way can make at most ", most_elements / graph.size(), " parts of a graph of ",
                graph.size(), " regions, not ", count, ". Cut recursively, or use superpixels.");
  }
  const std::vector<Affinities> parts = connected_subgraphs(graph, context);
  const Index spare = std::max<Index>(0, count - std::ssize(parts));
  std::vector<std::vector<Eigenpair>> spectra(parts.size());
  std::vector<std::pair<double, std::size_t>> values;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto wanted = static_cast<int>(std::min<Index>(spare, parts[i].size() - 1));
    if (wanted > 0) spectra[i] = lowest_eigenpairs(parts[i], wanted, context);
    for (const Eigenpair& pair : spectra[i]) values.emplace_back(pair.value, i);
  }
  std::sort(values.begin(), values.end());
  for (Index i = spare; i < std::ssize(values); ++i) spectra[values[i].second].pop_back();

  Groups groups(graph.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Groups found = cluster_directions(parts[i], spectra[i], seed, context);
    for (const Affinities& group : subgraphs(parts[i], found)) name_group(group, groups);
  }
  return groups;
}

Groups without_flat_cuts(const RegionGraph& graph, const Affinities& affinities, Groups groups,
                         Context& context) {
  constexpr double flat_likeness = 0.75;
  constexpr double same_words = 0.1;  // A squared Hellinger distance.
  const auto words = pooled_words(graph, groups);
  std::map<std::pair<std::int32_t, std::int32_t>, double> surplus;
  for (Index e = 0; e < graph.boundaries(); ++e) {
    const auto& [a, b, weight] = affinities.links[e];
    if (groups[a] == groups[b]) continue;
    surplus[std::minmax(groups[a], groups[b])] += weight - flat_likeness * graph.length(e);
  }
  DisjointSets sets(graph.regions(), context);
  for (const auto& [pair, sum] : surplus) {
    const auto [a, b] = pair;
    const bool alike = graph.histograms.columns() > 0 &&
                       features::squared_hellinger(words.at(a), words.at(b)) < same_words;
    if (sum > 0 || alike) sets.unite(a, b);
  }
  for (std::int32_t& group : groups) group = sets.find(group);
  return groups;
}

}  // namespace kerf::regions
