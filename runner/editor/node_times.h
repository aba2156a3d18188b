// How long each node took when it last ran.
#pragma once

#include "runner/editor/marks.h"
#include "runner/engine/observer.h"
#include "runner/stopwatch.h"

namespace kerf::editor {

class NodeTimes final : public Observer {
 public:
  void node_began(const Visit& visit) override {
    const std::scoped_lock lock(mutex_);
    running_[&visit] = watch_.elapsed();
  }
  void node_ended(const Visit& visit, Index /*bytes_allocated*/) override {
    const std::scoped_lock lock(mutex_);
    seconds_[visit.step.path] += watch_.elapsed() - running_.extract(&visit).mapped();
  }

  // By path, summed over rounds: those that have run since the last call.
  Json take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(seconds_, {});
  }

 private:
  Stopwatch watch_;
  std::mutex mutex_;
  std::map<const Visit*, double> running_;
  std::map<std::string, double> seconds_;
};

}  // namespace kerf::editor
