// The part of oneTBB's interface that the runner uses, on plain threads, for ThreadSanitizer.
//
// It cannot see how the compiled oneTBB synchronises, and suppressing the reports that follow would
// also hide every race within a task. Here it sees each fork and join, and needs no suppression.
#pragma once

#include <atomic>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "info.h"

namespace tbb {

class task_arena {
 public:
  struct Seat {
    task_arena* arena;
    int index;
  };

  explicit task_arena(int count) : taken_(count) {}

  static Seat& own_seat() {
    static task_arena implicit(info::default_concurrency());
    thread_local Seat seat{&implicit, 0};
    return seat;
  }

  int max_concurrency() const { return static_cast<int>(taken_.size()); }

  template <class Work>
  void execute(const Work& work) {
    struct Restore {
      Seat before;
      ~Restore() { own_seat() = before; }
    } restore{std::exchange(own_seat(), {this, 0})};
    work();
  }

  // Starts a thread if a seat is free. Only those who sit in one seat in turn are ordered by this.
  template <class Work>
  std::optional<std::thread> try_start(const Work& work) {
    for (int index = 1; index < max_concurrency(); ++index) {
      if (taken_[index].load(std::memory_order_relaxed) || taken_[index].exchange(true)) continue;
      return std::thread([this, index, work] {
        own_seat() = {this, index};
        work();
        taken_[index] = false;
      });
    }
    return {};
  }

 private:
  std::vector<std::atomic<bool>> taken_;  // Seat 0 is that of the thread that entered.
};

namespace this_task_arena {

inline int max_concurrency() { return task_arena::own_seat().arena->max_concurrency(); }
inline int current_thread_index() { return task_arena::own_seat().index; }

// A thread that waits here never takes up unrelated work.
template <class Work>
void isolate(const Work& work) {
  work();
}

}  // namespace this_task_arena
}  // namespace tbb
