// See task_arena.h.
#pragma once

#include <sched.h>

namespace tbb::info {

inline int default_concurrency() {
  cpu_set_t cores;
  sched_getaffinity(0, sizeof cores, &cores);
  return CPU_COUNT(&cores);
}

}  // namespace tbb::info
