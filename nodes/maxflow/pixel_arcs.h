// A network's edges, a pixel at a time.
#pragma once

#include "nodes/maxflow/network.h"

namespace kerf::maxflow {

// Arc 2k of a pixel is the kth step of the stencil, and arc 2k + 1 its opposite.
template <class Flow, int edges>
class PixelArcs {
 public:
  explicit PixelArcs(const Network<Flow>& network)
      : network_(network),
        shares_spans_(network.span_row(network.rows() - 1) != network.rows() - 1) {
    for (int k = 0; k < edges; ++k) {
      const Offset step = stencil(edges)[k];
      steps_[k] = network.row_step(step) * network.pitch() + step.x;
      rooms_[k] = network.room(k);
      spans_[k] = network.span(k);
    }
  }

  Index head(Index at, int arc) const { return at + (arc % 2 == 0 ? 1 : -1) * steps_[arc / 2]; }

  Flow room(Index at, int arc) const {
    const int k = arc / 2;
    if (arc % 2 == 0) return rooms_[k][at];
    const Index origin = head(at, arc);
    return spans_[k][shares_spans_ ? span_of(origin) : origin] - rooms_[k][origin];
  }
  Flow room_back(Index at, int arc) const { return room(head(at, arc), arc ^ 1); }

  void carry(Index at, int arc, Flow amount) const {
    Flow* rooms = rooms_[arc / 2];
    arc % 2 == 0 ? rooms[at] -= amount : rooms[head(at, arc)] += amount;
  }

 private:
  Index span_of(Index at) const {
    const Index row = at / network_.pitch();
    return at + (network_.span_row(row) - row) * network_.pitch();
  }

  const Network<Flow>& network_;
  bool shares_spans_;
  std::array<Index, edges> steps_{};
  std::array<Flow*, edges> rooms_{};
  std::array<const Flow*, edges> spans_{};
};

// Calls `body` with the network and its arcs, each of its own type.
template <class Body>
auto with_arcs(const AnyNetwork& network, const Body& body) {
  const auto call = [&]<class Flow>(const Network<Flow>& of) {
    return with_stencil(of.edges(),
                        [&](auto edges) { return body(of, PixelArcs<Flow, edges>(of)); });
  };
  return std::visit(call, network);
}

}  // namespace kerf::maxflow
