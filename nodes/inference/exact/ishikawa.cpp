#include "nodes/inference/exact/ishikawa.h"

#include <cmath>

#include "nodes/maxflow/binary_cut.h"

namespace kerf::inference {
namespace {

// A table, less a constant, in the variables x_i = [a > i] and y_j = [b > j]:
//   sum_i origin_i x_i + sum_j target_j y_j + sum_ij weight_ij [x_i != y_j].
struct Layers {
  struct Link {
    int i;
    int j;
    double weight;
  };

  std::vector<double> origin;
  std::vector<double> target;
  std::vector<Link> links;
  bool attracts = false;
  bool repels = false;

  Layers(const energy::LabelCosts& costs, int labels, Index table) {
    const auto at = [&](int a, int b) { return costs(a, b, table); };
    for (int i = 0; i + 1 < labels; ++i) {
      // The sums over the links telescope.
      const int last = labels - 1;
      origin.push_back((at(i + 1, 0) - at(i, 0) + (at(i + 1, last) - at(i, last))) / 2);
      target.push_back((at(0, i + 1) - at(0, i) + (at(last, i + 1) - at(last, i))) / 2);
      for (int j = 0; j < last; ++j) {
        const double weight = (at(i, j + 1) - at(i, j) + (at(i + 1, j) - at(i + 1, j + 1))) / 2;
        const double rounding = 0x1p-50 * std::max(std::abs(at(i, j + 1)), std::abs(at(i + 1, j)));
        if (std::abs(weight) <= rounding) continue;
        links.push_back({i, j, weight});
        (weight > 0 ? attracts : repels) = true;
      }
    }
  }
};

// Calls `visit(edge, layers)` for each edge, as long as it returns true.
template <class Visit>
bool for_layered_edges(const energy::Graph& graph, const Visit& visit) {
  std::optional<Layers> layers;
  Index table = -1;
  for (const energy::Edge& edge : graph.edges()) {
    if (std::exchange(table, edge.table) != edge.table) {
      layers.emplace(graph.costs(), graph.labels(), table);
    }
    if (!visit(edge, *layers)) return false;
  }
  return true;
}

// Rules out most energies of pictures without building their graph.
bool may_be_convex(const Energy& energy) {
  if (!energy.fits_planes()) return true;
  const Layers layers(energy.costs(), energy.labels(), 0);
  return !(layers.attracts && layers.repels) &&
         std::ssize(layers.links) * energy.ordinary_weights() <= max_ishikawa_links;
}

}  // namespace

std::optional<Labels> solve_convex(const Energy& energy, Context& context) {
  const int steps = energy.labels() - 1;
  Index links = energy.grid().size() * (steps - 1);
  if (links > max_ishikawa_links || !may_be_convex(energy)) return {};
  const energy::Graph& graph = energy.graph(context);
  if (std::isinf(graph.costs().greatest())) return {};
  const auto suits = [&](const energy::Edge& edge, const Layers& layers) {
    links += std::ssize(layers.links);
    return std::isfinite(edge.weight) && !(edge.weight > 0 ? layers.repels : layers.attracts) &&
           links <= max_ishikawa_links;
  };
  if (!for_layered_edges(graph, suits)) return {};

  // A node's variables form a chain, which pays for the label where it steps from 1 to 0.
  maxflow::BinaryEnergy binary(graph.nodes() * steps, links, context);
  for (Index p = 0; p < graph.nodes(); ++p) {
    const std::span<const double> costs = graph.unary(p);
    const double least = std::ranges::min(costs) < HUGE_VAL ? std::ranges::min(costs) : 0;
    binary.add_unary(p * steps, costs[0] - least, 0);
    binary.add_unary(p * steps + steps - 1, 0, costs[steps] - least);
    for (int k = 1; k < steps; ++k) {
      binary.add_table(p * steps + k - 1, p * steps + k, {0, HUGE_VAL, costs[k] - least, 0});
    }
  }
  for_layered_edges(graph, [&](const energy::Edge& edge, const Layers& layers) {
    const Index p = Index{edge.p} * steps;
    const Index q = Index{edge.q} * steps;
    for (int k = 0; k < steps; ++k) {
      binary.add_unary(p + k, 0, edge.weight * layers.origin[k]);
      binary.add_unary(q + k, 0, edge.weight * layers.target[k]);
    }
    for (const auto [i, j, weight] : layers.links) {
      binary.add_table(p + i, q + j, {0, edge.weight * weight, edge.weight * weight, 0});
    }
    return true;
  });

  const maxflow::Bits bits = maxflow::binary_cut(binary, context);
  const Buffer<std::int32_t> labels(graph.nodes(), context);
  for (Index p = 0; p < graph.nodes(); ++p) {
    const std::int8_t* chain = &bits[p * steps];
    labels[p] = static_cast<std::int32_t>(std::count(chain, chain + steps, 1));
  }
  return energy::on_grid(labels, energy.grid(), context);
}

}  // namespace kerf::inference
