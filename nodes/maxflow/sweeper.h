// Sweeps over some rows of a network, which visit only the segments where something may happen.
#pragma once

#include <memory>
#include <optional>

#include "nodes/maxflow/network.h"

namespace kerf::maxflow {

// The segments that a relabelling covers. Any others keep their heights.
enum class Scope : std::uint8_t {
  excesses,  // Those with an excess. Only for the first relabelling.
  recent,    // Those that flow has passed since the last one; at first, all.
  all,       // Those, and all that any earlier one has covered.
};

// Each sweep returns how many segments it visited. It reads and writes up to `reach` rows beyond
// its own, and sweeps that are farther apart than that may run at once.
class Sweeper {
 public:
  // For the best SIMD target. The network's heights must be 0.
  static std::unique_ptr<Sweeper> of(AnyNetwork& network, Context& context);
  virtual ~Sweeper() = default;

  virtual Index reach() const = 0;

  // Starts a relabelling. With a `horizon` it goes only so many steps from the deficits, and any
  // excess beyond waits for the next one.
  virtual void reset(Scope scope, std::optional<int> horizon, Context& context) = 0;

  // Goes on with it, until no sweep visits anything. Then just the pixels that can reach a deficit,
  // or a height outside the scope, have a height. With `exact` it is their distance; without, the
  // length of some path.
  virtual Index relax(Interval rows, bool forwards, bool exact) = 0;

  // Pushes and relabels where a pixel has an excess and is not cut off.
  virtual Index discharge(Interval rows, bool forwards) = 0;
};

}  // namespace kerf::maxflow
