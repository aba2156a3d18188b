// See task_arena.h.
#pragma once

#include <algorithm>

#include "task_group.h"

namespace tbb {

struct simple_partitioner {};

// Each thread has an index of its own to begin with, or one of them could do a short loop alone.
// The relaxed counter orders nothing.
template <class Index, class Body>
void parallel_for(Index first, Index last, const Body& body, simple_partitioner /*partitioner*/,
                  task_group_context& /*context*/) {
  const Index shares = std::min<Index>(last - first, this_task_arena::max_concurrency());
  std::atomic<Index> next{first + shares};
  const auto work_from = [&](Index i) {
    for (; i < last; i = next.fetch_add(1, std::memory_order_relaxed)) body(i);
  };
  task_group group;
  group.run_and_wait([&] {
    for (Index i = first + 1; i < first + shares; ++i) group.run([&, i] { work_from(i); });
    work_from(first);
  });
}

}  // namespace tbb
