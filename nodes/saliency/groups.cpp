#include "nodes/saliency/groups.h"

#include <cmath>

#include "nodes/regions/disjoint_sets.h"
#include "nodes/saliency/looks.h"

namespace kerf::saliency {
namespace {

// The root of each region's group. `rising` lists the boundaries from the lowest. Those of one
// height vanish together, so that their order does not matter.
std::vector<std::int32_t> groups_of(const RegionGraph& graph, std::span<const double> heights,
                                    std::span<const Index> rising, int count, Context& context) {
  regions::DisjointSets sets(graph.regions(), context);
  Index left = graph.regions();
  double level = -1;
  for (const Index e : rising) {
    if (left <= count && heights[e] > level) break;
    level = heights[e];
    const auto [a, b] = graph.ends(e);
    if (sets.find(a) == sets.find(b)) continue;
    sets.unite(a, b);
    --left;
  }
  return sets.roots();
}

}  // namespace

Features group_cues(const RegionGraph& graph, std::span<const double> heights,
                    const Features& marked, std::span<const int> counts, Context& context) {
  require_colors_and_heights(graph, heights);
  require_rows(marked, "marked", graph.regions(), "regions");
  if (counts.empty()) throw Error("'counts' is empty. Give at least one.");
  std::vector<Index> rising(heights.size());
  std::iota(rising.begin(), rising.end(), 0);
  std::ranges::sort(rising, {}, [&](Index e) { return heights[e]; });

  Features cues(marked.grid(), 2 * static_cast<int>(counts.size()), context);
  const auto whole = static_cast<double>(graph.labels.grid().size());
  for (int level = 0; level < std::ssize(counts); ++level) {
    const auto roots = groups_of(graph, heights, rising, counts[level], context);
    std::vector<double> areas(roots.size());
    std::vector<double> marks(roots.size());
    for (Index i = 0; i < graph.regions(); ++i) {
      areas[roots[i]] += graph.area(i);
      marks[roots[i]] += graph.area(i) * std::clamp(marked.at(i, 0), 0.0F, 1.0F);
    }
    for (Index i = 0; i < graph.regions(); ++i) {
      cues.at(i, 0, 2 * level) = static_cast<float>(std::sqrt(marks[roots[i]] / areas[roots[i]]));
      cues.at(i, 0, 2 * level + 1) = static_cast<float>(std::log(areas[roots[i]] / whole));
    }
  }
  return cues;
}

}  // namespace kerf::saliency
