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

struct Relabelling {
  Scope scope;
  // If given, it goes only so many steps from the deficits, and any excess beyond waits.
  std::optional<int> horizon;
  bool exact;     // Whether a height is a distance, or else the length of some path.
  Index too_far;  // At a greater height it breaks off.
  bool slides;    // Whether flow may then cross a whole segment in one step.
};

// Each sweep returns how many segments it visited. It reads and writes up to `reach` rows beyond
// its own, and sweeps that are farther apart than that may run at once.
class Sweeper {
 public:
  // For the best SIMD target. The network's heights must be 0.
  static std::unique_ptr<Sweeper> of(AnyNetwork& network, Context& context);
  virtual ~Sweeper() = default;

  virtual Index reach() const = 0;

  // Starts a relabelling.
  virtual void reset(const Relabelling& relabelling, Context& context) = 0;

  // Goes on with it, until no sweep visits anything. Then just the pixels that can reach a deficit,
  // or a height outside the scope, have a height, unless it `went_too_far`.
  virtual Index relax(Interval rows, bool forwards) = 0;
  virtual bool went_too_far() const = 0;

  // Pushes and relabels where a pixel has an excess and is not cut off.
  virtual Index discharge(Interval rows, bool forwards) = 0;
};

}  // namespace kerf::maxflow
