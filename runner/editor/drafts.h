// Catches a result before it is exact. A last node that makes a mask from a coarser one refines it,
// so the coarser one can be shown while that node works.
#pragma once

#include <map>

#include "runner/engine/observer.h"

namespace kerf::editor {

class Drafts final : public Observer {
 public:
  using Show = std::function<void(const Value& mask)>;

  // For the next run: masks of fewer than `pixels` go to `show`, on a thread of that run.
  void expect(Index pixels, Show show) {
    pixels_ = pixels;
    show_ = std::move(show);
    coarse_.clear();
  }

  void value_made(const Visit& visit, const Port& port, const Value& value) override {
    if (visit.round != nullptr || value.type() != "mask") return;
    if (const Grid grid(value["grid"]); grid.rank() != 2 || grid.size() >= pixels_) return;
    const std::scoped_lock lock(mutex_);
    coarse_[visit.step.outputs[&port - visit.node().outputs.data()]] = value;
  }

  void node_began(const Visit& visit) override {
    if (visit.round != nullptr || !visit.step.successors.empty() ||
        !visit.node().outputs.at(0).type.is_a("mask")) {
      return;
    }
    const std::scoped_lock lock(mutex_);
    for (const Wire input : visit.step.inputs) {
      if (coarse_.contains(input)) return show_(coarse_[input]);
    }
  }

 private:
  Index pixels_ = 0;
  Show show_;
  std::mutex mutex_;
  std::map<Wire, Value> coarse_;
};

}  // namespace kerf::editor
