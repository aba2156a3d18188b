// A grid energy and a labelling of it, laid out like the network in which its moves are cut.
//
// Flow starts at the pixels that gain by their second label. They are few in most expansions, so
// the work stays near them, and the pixels that end up cut off are those that take it.
#pragma once

#include "nodes/energy/model.h"
#include "nodes/inference/moves/mover.h"
#include "nodes/maxflow/network.h"

namespace kerf::inference {

struct MoveGrid {
  using Network = maxflow::Network<std::int32_t>;

  // The edges along one step of the network's stencil.
  struct Edges {
    Index step;             // In the planes.
    bool backwards;         // Whether the step leads from an edge's target to its origin.
    Buffer<float> weights;  // In units of flow; 0 where there is no edge.
  };

  MoveGrid(const energy::Energy& energy, const Labels& start, Context& context);

  const Network& network() const { return std::get<Network>(any_network); }
  Index size() const { return network().rows() * network().pitch(); }
  // Pixels in the padding of a row, and beyond the last row, have the label `unary.labels()`.
  std::int32_t* labels() const { return label_memory.data(); }

  Unary unary;
  const energy::LabelCosts& costs;
  std::vector<float> table;  // For a matrix: less its least entry, with a blank row and column.
  maxflow::AnyNetwork any_network;
  std::vector<Edges> edges;
  Buffer<std::int32_t> label_memory;
  Buffer<float> own_costs;  // The unary cost of each pixel's label. Only expansions keep it.
};

}  // namespace kerf::inference
