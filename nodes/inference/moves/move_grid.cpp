#include "nodes/inference/moves/move_grid.h"

#include "nodes/maxflow/quantize.h"

namespace kerf::inference {
namespace {

using maxflow::Interval;
using maxflow::Window;

MoveGrid::Network network_for_moves(const energy::Energy& energy, Context& context) {
  const int edges = maxflow::stencil_for(energy.pairwise().offsets());
  const double weight = std::max(energy.greatest_weight(), -energy.least_weight());
  // In a move, an edge has room for twice its range of costs, and adds that range once more to
  // what each of its ends gains.
  const double bound =
      2 * edges * 3 * weight * (energy.costs().greatest() - energy.costs().least());
  const double scale = maxflow::scale_for<std::int32_t>(bound);
  return {{Window::of(energy.grid()), edges}, scale, context};
}

std::vector<float> bordered_table(const energy::LabelCosts& costs, int labels) {
  if (costs.kind() != energy::LabelCosts::Kind::matrix) return {};
  const std::size_t side = labels + 1;
  std::vector<float> table(side * side);
  for (int a = 0; a < labels; ++a) {
    for (int b = 0; b < labels; ++b) {
      table[a * side + b] = static_cast<float>(costs(a, b) - costs.least());
    }
  }
  return table;
}

MoveGrid::Edges edges_along(Offset step, const Pairwise& pairwise, const MoveGrid::Network& network,
                            Context& context) {
  const std::vector<Offset>& offsets = pairwise.offsets();
  const bool backwards = std::ranges::count(offsets, maxflow::opposite(step)) > 0;
  const auto listed = std::ranges::find(offsets, backwards ? maxflow::opposite(step) : step);
  const Index pitch = network.pitch();
  MoveGrid::Edges edges{
      network.row_step(step) * pitch + step.x, backwards, {network.rows() * pitch, context}};
  context.for_rows(pairwise.grid(), [&](Index row) {
    float* to = edges.weights.data() + row * pitch;
    std::fill_n(to, pitch, 0);
    const Interval inside = network.window().edges_in(row, step);
    if (listed == offsets.end() || inside.size() == 0) return;
    const auto channel = static_cast<int>(listed - offsets.begin());
    const float* from = pairwise.row(row, channel) + (backwards ? edges.step : 0);
    const auto scale = static_cast<float>(network.scale());
    for (Index x = inside.begin; x < inside.end; ++x) to[x] = from[x] * scale;
  });
  return edges;
}

}  // namespace

MoveGrid::MoveGrid(const energy::Energy& energy, const Labels& start, Context& context)
    : unary(energy.unary()),
      costs(energy.costs()),
      table(bordered_table(costs, energy.labels())),
      any_network(network_for_moves(energy, context)),
      label_memory(size() + network().margin(), context),
      own_costs(size(), context) {
  for (const Offset step : maxflow::stencil(network().edges())) {
    edges.push_back(edges_along(step, energy.pairwise(), network(), context));
  }
  const Index width = start.grid().width();
  const Index pitch = network().pitch();
  context.for_rows(start.grid(), [&](Index row) {
    std::int32_t* to = labels() + row * pitch;
    std::fill(std::copy_n(start.row(row), width, to), to + pitch, energy.labels());
    for (Index x = 0; x < width; ++x) own_costs[row * pitch + x] = unary.at(x, row, to[x]);
    std::fill_n(network().excess() + row * pitch, pitch, 0);
  });
  std::fill(labels() + size(), label_memory.end(), energy.labels());
}

}  // namespace kerf::inference
