// A short way to the best of the offers, where the move is submodular and its costs are finite and
// of like sizes. The flow graph is then made in one pass, with a unit that serves all moves.
#pragma once

#include "nodes/energy/model.h"
#include "nodes/inference/moves/offers.h"

namespace kerf::inference {

class PlainCut {
 public:
  PlainCut(const energy::Energy& energy, Context& context);

  // Set by place for the nodes that take their offers. Nothing if the energy or the move is not
  // like that.
  std::optional<Buffer<bool>> takers(const Offers& offers, Context& context) const;

 private:
  double load_ = 0;   // No node's edges can charge more.
  double scale_ = 0;  // From costs to capacities; 0 if none suits.
};

}  // namespace kerf::inference
