#include "nodes/energy/pool.h"

#include <cmath>
#include <unordered_map>

#include "nodes/energy/edges.h"

namespace kerf::energy {
namespace {

// Calls `visit(begin, end)` for each run of equal numbers.
template <class Visit>
void for_equal_runs(const std::int32_t* numbers, Index size, const Visit& visit) {
  for (Index begin = 0, end = 0; begin < size; begin = end) {
    while (end < size && numbers[end] == numbers[begin]) ++end;
    visit(begin, end);
  }
}

struct Numbering {
  std::vector<std::int32_t> regions;  // Of each node.
  Buffer<std::int32_t> nodes;         // Of each pixel.
};

Numbering number_regions(const Labels& regions, Context& context) {
  const Buffer<std::int32_t> numbers = by_node(regions, context);
  const Index width = regions.grid().width();
  std::vector<std::int32_t> found;
  for_equal_runs(numbers.data(), numbers.size(), [&](Index begin, Index /*end*/) {
    // A run under a pixel of its own region brings nothing new.
    if (begin < width || numbers[begin - width] != numbers[begin]) found.push_back(numbers[begin]);
  });
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  const bool consecutive =
      !found.empty() && Index{found.back()} - found.front() + 1 == std::ssize(found);
  context.parallel_for(numbers.size(), 1 << 16, [&](Index first, Index last) {
    std::int32_t* part = numbers.data() + first;
    if (consecutive) {
      std::for_each(part, part + (last - first), [low = found[0]](auto& number) { number -= low; });
      return;
    }
    for_equal_runs(part, last - first, [&](Index begin, Index end) {
      const Index node = std::ranges::lower_bound(found, part[begin]) - found.begin();
      std::fill(part + begin, part + end, static_cast<std::int32_t>(node));
    });
  });
  return {std::move(found), numbers};
}

Planes<double> pooled_costs(const Unary& unary, const Numbering& numbering, Context& context) {
  const Index nodes = std::ssize(numbering.regions);
  Planes<double> sums(Grid::table(nodes), unary.labels(), context);
  const Strips strips(unary.grid());
  context.parallel_for(unary.labels(), 1, [&](Index channel, Index /*end*/) {
    const auto label = static_cast<int>(channel);
    double* sum = sums.row(0, label);
    std::fill_n(sum, nodes, 0.0);
    StripBuffer<double> costs;
    for (Index i = 0; i < strips.size(); ++i) {
      const Strip strip = strips[i];
      const std::int32_t* node = &numbering.nodes[strip.row * unary.grid().width() + strip.x];
      unary.exact().read_part(strip.row, strip.x, strip.size, label, costs.data());
      for (Index x = 0; x < strip.size; ++x) sum[node[x]] += costs[x];
    }
  });
  return sums;
}

// The edges between the nodes. Those that share a table and their ends are added up, and those
// within a node are kept only if equal labels may cost something.
std::vector<Edge> pooled_edges(const Energy& energy, const Buffer<std::int32_t>& nodes,
                               Context& context) {
  const LabelCosts& costs = energy.costs();
  const bool tables = costs.kind() == LabelCosts::Kind::tables;
  const bool inner = !costs.is_formula();
  const Strips strips(energy.pairwise().grid());
  const auto gather = [&](Index begin, Index end) {
    std::vector<Edge> edges;
    const auto add = [&](Index p, Index q, Index number, double weight) {
      if ((nodes[p] == nodes[q] && !inner) || weight == 0) return;
      Edge edge{nodes[p], nodes[q], tables ? number : 0, weight};
      if (costs.symmetric() && edge.p > edge.q) std::swap(edge.p, edge.q);
      if (!tables && !edges.empty() && edges.back().p == edge.p && edges.back().q == edge.q) {
        edges.back().weight += weight;
      } else {
        edges.push_back(edge);
      }
    };
    for (Index i = begin; i < end; ++i) {
      for_edges_of(energy.pairwise(), energy.ends(), strips[i], add);
    }
    return edges;
  };
  std::unordered_map<Index, std::size_t> places;
  const auto join = [&](std::vector<Edge>& all, const std::vector<Edge>& part) {
    for (const Edge& edge : part) {
      const Index key = tables ? edge.table : Index{edge.p} << 32 | edge.q;
      const auto [place, fresh] = places.try_emplace(key, all.size());
      if (fresh) {
        all.push_back(edge);
      } else {
        all[place->second].weight += edge.weight;
      }
    }
  };
  return context.reduce(strips.size(), strips.grain(), std::vector<Edge>(), gather, join);
}

}  // namespace

Pooled pool(const Energy& energy, const Labels& regions, Context& context) {
  require_same_shape(regions.grid(), "regions", energy.grid(), "unary");
  const int labels = energy.labels();
  const LabelCosts& costs = energy.costs();
  const bool has_tables = costs.kind() == LabelCosts::Kind::tables;
  const Numbering numbering = number_regions(regions, context);
  Planes<double> sums = pooled_costs(energy.unary(), numbering, context);

  std::vector<std::int32_t> ends;
  std::vector<double> weights;
  std::vector<double> tables;
  for (const Edge& edge : pooled_edges(energy, numbering.nodes, context)) {
    if (edge.p == edge.q) {
      for (int l = 0; l < labels; ++l) {
        sums.at(edge.p, 0, l) += weighted(edge.weight, costs(l, l, edge.table));
      }
      continue;
    }
    ends.insert(ends.end(), {edge.p, edge.q});
    weights.push_back(edge.weight);
    for (int i = 0; has_tables && i < labels * labels; ++i) {
      tables.push_back(costs(i / labels, i % labels, edge.table));
    }
  }
  for (Index node = 0; node < sums.grid().size(); ++node) {
    int label = 0;
    while (label < labels && sums.at(node, 0, label) == HUGE_VAL) ++label;
    if (label < labels) continue;
    throw Error("no label is allowed on all of region ", numbering.regions[node],
                ": its hard constraints contradict each other.");
  }
  const Index edges = std::ssize(weights);
  Pairwise pairwise(Field(Grid::table(edges), Array::of(std::move(weights))),
                    Array::of(std::move(ends), {edges, 2}), context);
  pairwise.costs =
      has_tables ? Array::of(std::move(tables), {edges, labels, labels}) : energy.pairwise().costs;
  return {Unary(sums, context), pairwise};
}

Labels unpool(const Labels& labels, const Labels& regions, Context& context) {
  const Numbering numbering = number_regions(regions, context);
  if (labels.grid().rank() != 1 || labels.grid().size() != std::ssize(numbering.regions)) {
    throw Error("'labels' is ", labels.grid().size_text(), ", but must have one label for each of ",
                "the ", numbering.regions.size(), " regions.");
  }
  const Grid& grid = regions.grid();
  Labels spread(grid, context);
  for_strips(grid, context, [&](Strip strip) {
    const std::int32_t* node = &numbering.nodes[strip.row * grid.width() + strip.x];
    const std::int32_t* of = labels.row(0);
    std::transform(node, node + strip.size, strip.of(spread), [of](Index n) { return of[n]; });
  });
  return spread;
}

}  // namespace kerf::energy
