// See task_arena.h.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

#include "task_arena.h"

namespace tbb {

struct task_group_context {
  enum kind_type { isolated };
  explicit task_group_context(kind_type /*kind*/) {}
};

class task_group {
 public:
  using Task = std::function<void()>;

  // A task gets a thread of its own if it can, so that nothing orders it after another by chance.
  void run(const Task& task) {
    const std::scoped_lock lock(mutex_);
    ++unfinished_;
    auto thread = task_arena::own_seat().arena->try_start([this, task] { work_from(task); });
    thread ? threads_.push_back(std::move(*thread)) : queue_.push_back(task);
    changed_.notify_all();
  }

  void wait() {
    std::unique_lock lock(mutex_);
    while (unfinished_ > 0) {
      changed_.wait(lock, [&] { return unfinished_ == 0 || !queue_.empty(); });
      const Task task = take_queued();
      lock.unlock();
      work_from(task);
      lock.lock();
    }
    lock.unlock();
    for (std::thread& thread : std::exchange(threads_, {})) thread.join();
    if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
  }

  void run_and_wait(const Task& task) {
    ++unfinished_;
    work_from(task);
    wait();
  }

 private:
  Task take_queued() {
    if (queue_.empty()) return {};
    Task task = std::move(queue_.front());
    queue_.pop_front();
    return task;
  }

  void work_from(Task task) {
    while (task) {
      std::exception_ptr error;
      try {
        task();
      } catch (...) {
        error = std::current_exception();
      }
      const std::scoped_lock lock(mutex_);
      if (!error_) std::swap(error_, error);
      --unfinished_;
      task = take_queued();
      changed_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Task> queue_;
  std::vector<std::thread> threads_;
  int unfinished_ = 0;
  std::exception_ptr error_;
};

}  // namespace tbb
