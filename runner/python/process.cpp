#include "runner/python/process.h"

#include <pybind11/pybind11.h>

#include <csignal>
#include <thread>

#include "runner/engine/threads.h"

namespace kerf::python {
namespace {

namespace py = pybind11;

Cancellation closing;
Cancellation interruption;
struct sigaction pythons_action;
decltype(PyThread_get_thread_ident()) main_thread = 0;

// The GIL guards these.
int engagements = 0;
int forks_waiting = 0;
bool has_started_threads = false;
bool has_lost_threads = false;  // To a fork. TBB still counts on them, and they may hold its locks.

// Each call has an arena to itself, so that it never takes up another's work. Making one costs more
// than a small call, so they are used again.
Engagement::Arenas& idle_arenas() {
  static auto& arenas = *new Engagement::Arenas;
  return arenas;
}

void on_interrupt(int signal) {
  interruption.request();
  pythons_action.sa_handler(signal);
}

// Python only notes a signal until the main thread is back, so the work must hear of it too.
void overhear_interrupts() {
  interruption.reset();
  struct sigaction action {};
  sigaction(SIGINT, nullptr, &action);
  if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN ||
      action.sa_handler == on_interrupt || (action.sa_flags & SA_SIGINFO) != 0)
    return;
  pythons_action = action;
  action.sa_handler = on_interrupt;
  sigaction(SIGINT, &action, nullptr);
}

void stop_overhearing() {
  struct sigaction action {};
  sigaction(SIGINT, nullptr, &action);
  if (action.sa_handler == on_interrupt) sigaction(SIGINT, &pythons_action, nullptr);
}

void yield_a_millisecond() {
  const py::gil_scoped_release others_run;
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

// A daemon thread that came back for the GIL after this would be killed in the midst of C++.
void before_exit() {
  closing.request();
  while (engagements > 0) yield_a_millisecond();
}

// A lock that another thread's call holds would stay locked in the child. The wait has an end, for
// the call may be waiting for this very fork; and it is the short calls that are much in locks.
void before_fork() {
  constexpr int most_milliseconds = 1000;
  ++forks_waiting;
  for (int i = 0; i < most_milliseconds && engagements > 0; ++i) yield_a_millisecond();
}

void in_forked_child() {
  main_thread = PyThread_get_thread_ident();
  engagements = forks_waiting = 0;
  has_lost_threads = has_started_threads;
}

}  // namespace

void prepare_process() {
  main_thread = py::module_::import("threading")
                    .attr("main_thread")()
                    .attr("ident")
                    .cast<decltype(main_thread)>();
  py::module_::import("atexit").attr("register")(py::cpp_function(before_exit));
  py::module_::import("os").attr("register_at_fork")(
      py::arg("before") = py::cpp_function(before_fork),
      py::arg("after_in_parent") = py::cpp_function([] { --forks_waiting; }),
      py::arg("after_in_child") = py::cpp_function(in_forked_child));
}

bool is_main_thread() { return PyThread_get_thread_ident() == main_thread; }

Engagement::Engagement(int threads, const Cancellation* outer) : cancellation_(outer) {
  if (threads != 1 && !has_lost_threads) {
    static const int cores = default_threads();
    has_started_threads = true;
    threads = threads == 0 ? cores : std::min(threads, cores);
    if (!idle_arenas().contains(threads)) idle_arenas().emplace(threads, threads);
    arena_ = idle_arenas().extract(threads);
  }
  if (outer == nullptr) {
    while (forks_waiting > 0 && !closing.requested()) yield_a_millisecond();
    cancellation_ = is_main_thread() ? &interruption : &closing;
    if (is_main_thread()) overhear_interrupts();
  }
  ++engagements;
}

Engagement::~Engagement() {
  --engagements;
  if (cancellation_ == &interruption) stop_overhearing();
  idle_arenas().insert(std::move(arena_));
}

void Engagement::execute(const std::function<void()>& body) const {
  const py::gil_scoped_release others_run;
  const WithoutThreads alone(!arena_);
  arena_ ? arena_.mapped().execute(body) : body();
}

}  // namespace kerf::python
