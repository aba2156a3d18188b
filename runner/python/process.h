// Living in Python's process: its threads, its Ctrl-C, its forks and its exit.
#pragma once

#include <tbb/task_arena.h>

#include <functional>
#include <map>

#include "runner/engine/host.h"

namespace kerf::python {

// Once, on import.
void prepare_process();

bool is_main_thread();

// One call's hold on the process. It begins and ends with the GIL.
class Engagement {
 public:
  // 0 threads means all cores. `outer` is that of the node that makes this call, if any.
  Engagement(int threads, const Cancellation* outer);
  Engagement(const Engagement&) = delete;
  Engagement& operator=(const Engagement&) = delete;
  ~Engagement();

  // Ctrl-C requests it for the main thread, and the interpreter's exit for the others.
  const Cancellation* cancellation() const { return cancellation_; }

  // Without the GIL.
  void execute(const std::function<void()>& body) const;

  using Arenas = std::multimap<int, tbb::task_arena>;

 private:
  const Cancellation* cancellation_;
  Arenas::node_type arena_;  // Empty if the caller works alone.
};

}  // namespace kerf::python
