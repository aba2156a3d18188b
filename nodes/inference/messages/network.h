// The nodes of an energy in a fixed order, gathered into packs, with the messages on their edges.
// A sweep gives the result of visiting them one by one, however many threads share the work.
#pragma once

#include <kerf/strips.h>

#include "nodes/energy/model.h"
#include "nodes/inference/messages/pack.h"

namespace kerf::inference {

// How a node divides its belief among the edges along which it sends.
enum class Sharing : std::uint8_t {
  whole,   // Each has all of it, as in belief propagation.
  chains,  // 1 / max(earlier, later edges), so that each continues one monotonic chain.
};

class Network {
 public:
  struct Facts {
    Index slots = 0;
    double constant = 0;       // The sum of each node's least unary cost, which tallies leave out.
    double constant_size = 0;  // The sum of their sizes.
    double edge_size = 0;      // The sum over the edges of the most that a message can be.
    double precision = 0;      // Rounding moves a bound by at most this fraction of the sizes.
    double forbidden = HUGE_VAL;  // A tally above this has an infinite cost in it.
    bool forest = false;          // Then a sweep back and a sweep forward are exact.
  };

  Network() = default;
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;
  virtual ~Network() = default;

  const Facts& facts() const { return facts_; }
  virtual void locate(Strip strip, Slot* slots) const = 0;
  virtual void clear_messages(Context& context) = 0;

  Tally sweep(const Sweep& sweep, Context& context) {
    Tally total;
    for (std::size_t i = 0; i < stages_.size(); ++i) {
      const auto& runs = stages_[sweep.forward ? i : stages_.size() - 1 - i];
      total += context.reduce(
          std::ssize(runs), 1, Tally{},
          [&](Index run, Index /*end*/) { return visit(runs[run], sweep, context); },
          [](Tally& sum, const Tally& part) { sum += part; });
    }
    return total;
  }

 protected:
  // Packs that take their turns in order, or in reverse order on the way back.
  struct Run {
    Index size() const { return end - begin; }
    Index nth(Index i, const Sweep& sweep) const { return sweep.forward ? begin + i : end - 1 - i; }

    Index begin;
    Index end;
  };

  virtual Tally visit(Run run, const Sweep& sweep, Context& context) = 0;

  // A term of the bound is a sum over a node's edges, some products, and a walk across the band.
  template <class T>
  void note_precision(const PackCosts<T>& costs, Index degree) {
    const Index roundings = degree + 6 + costs.reach + costs.labels / 16;
    facts_.precision = static_cast<double>(roundings) * std::numeric_limits<T>::epsilon() / 2;
  }

  Facts facts_;
  std::vector<std::vector<Run>> stages_;  // No edge joins two runs of one stage.
};

}  // namespace kerf::inference
