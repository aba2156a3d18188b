#include "nodes/maxflow/corridors.h"

#include <kerf/random.h>

#include "nodes/maxflow/graph_cut.h"
#include "nodes/maxflow/pixel_arcs.h"

namespace kerf::maxflow {
namespace {

template <class Flow, int edges>
bool sample_is_thin(const Network<Flow>& network, const PixelArcs<Flow, edges>& arcs) {
  if (network.window().size() * edges > max_graph_size) return false;
  Random random(0);
  int thin = 0;
  int broad = 0;
  // An ordinary picture shows itself at once.
  for (Index n = std::min<Index>(network.window().size() / 16, 256); n > 0 && broad < thin + 12;
       --n) {
    const Index v = random.below(network.rows() * network.pitch());
    if (network.height()[v] >= network.cut_off) continue;
    int degree = 0;
    for (int a = 0; a < 2 * edges; ++a) degree += (arcs.room(v, a) | arcs.room_back(v, a)) != 0;
    if (degree > 0) ++(degree <= 2 ? thin : broad);
  }
  return thin > 2 * broad;
}

template <class Flow, int edges>
void cut_listed(const Network<Flow>& network, const PixelArcs<Flow, edges>& arcs,
                Context& context) {
  using Capacity = std::conditional_t<sizeof(Flow) == 4, std::int64_t, Int128>;
  constexpr Flow cut_off = Network<Flow>::cut_off;
  const Index size = network.rows() * network.pitch();
  // For a while, the height of a pixel that is not cut off is its number in the list.
  Flow* const place = network.height();
  const auto for_edges = [&](Index v, const auto& body) {
#pragma GCC unroll 13
    for (int a = 0; a < 2 * edges; a += 2) {
      if (place[arcs.head(v, a)] < cut_off && (arcs.room(v, a) | arcs.room_back(v, a)) != 0)
        body(a);
    }
  };
  const Buffer<Index> pixels(size, context);
  Index nodes = 0;
  Index listed = 0;
  for (Index v = 0; v < size; ++v) {
    if (place[v] >= cut_off) continue;
    place[v] = static_cast<Flow>(nodes);
    pixels[nodes++] = v;
    for_edges(v, [&](int /*arc*/) { ++listed; });
  }
  const FlowGraph<Capacity> graph{{nodes, context}, {listed, context}};
  FlowEdge<Capacity>* edge = graph.edges.data();
  for (std::int32_t node = 0; node < nodes; ++node) {
    const Index v = pixels[node];
    graph.supply[node] = network.excess()[v];
    for_edges(v, [&](int a) {
      const auto to = static_cast<std::int32_t>(place[arcs.head(v, a)]);
      *edge++ = {node, to, arcs.room(v, a), arcs.room_back(v, a)};
    });
  }
  const Buffer<bool> sink_side = cut_graph(graph, context);
  for (Index node = 0; node < nodes; ++node) place[pixels[node]] = sink_side[node] ? 0 : cut_off;
}

}  // namespace

bool is_mostly_corridors(const AnyNetwork& network) {
  return with_arcs(network,
                   [](const auto& of, const auto& arcs) { return sample_is_thin(of, arcs); });
}

void cut_as_list(AnyNetwork& network, Context& context) {
  with_arcs(network, [&](const auto& of, const auto& arcs) { cut_listed(of, arcs, context); });
}

}  // namespace kerf::maxflow
