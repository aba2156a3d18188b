// See task_arena.h. An arena gets all the threads that it asks for, so this has nothing to do.
#pragma once

namespace tbb {

struct global_control {
  enum parameter { max_allowed_parallelism };
  global_control(parameter /*which*/, int /*value*/) {}
};

}  // namespace tbb
