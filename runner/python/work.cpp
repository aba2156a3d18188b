#include "runner/python/work.h"

#include <pthread.h>
#include <tbb/task_arena.h>

#include <csignal>
#include <thread>

#include "runner/engine/threads.h"

namespace kerf::python {
namespace {

Cancellation closing;       // Of the other threads' work, when the interpreter exits.
Cancellation interruption;  // Of the main thread's.
struct sigaction pythons_action;

unsigned long main_thread = 0;  // NOLINT(google-runtime-int): as Python has it.
thread_local Work* work_of_node = nullptr;

// The GIL guards these.
int works_in_progress = 0;
bool has_started_threads = false;
bool has_lost_threads = false;  // To a fork. TBB still counts on them, and they may hold its locks.

bool is_main_thread() { return PyThread_get_thread_ident() == main_thread; }

void on_interrupt(int signal) {
  interruption.request();
  pythons_action.sa_handler(signal);
}

// Python only notes a signal until the main thread is back, so the work must hear of it too.
class Interruptible {
 public:
  Interruptible() {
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
  Interruptible(const Interruptible&) = delete;
  Interruptible& operator=(const Interruptible&) = delete;
  ~Interruptible() {
    struct sigaction action {};
    sigaction(SIGINT, nullptr, &action);
    if (action.sa_handler == on_interrupt) sigaction(SIGINT, &pythons_action, nullptr);
  }
};

// Each call has an arena to itself, so that it never takes up another's work. Making one costs more
// than a small call, so they are used again. Both ends need the GIL.
class BorrowedArena {
 public:
  explicit BorrowedArena(int threads) {
    if (has_lost_threads || threads == 1) return;
    static const int cores = default_threads();
    has_started_threads = true;
    // TBB has no more threads to give than that.
    threads = threads == 0 ? cores : std::min(threads, cores);
    if (!idle().contains(threads)) idle().emplace(threads, threads);
    arena_ = idle().extract(threads);
  }
  BorrowedArena(const BorrowedArena&) = delete;
  BorrowedArena& operator=(const BorrowedArena&) = delete;
  ~BorrowedArena() { idle().insert(std::move(arena_)); }

  void execute(const std::function<void()>& body) const {
    const WithoutThreads alone(!arena_);
    arena_ ? arena_.mapped().execute(body) : body();
  }

 private:
  using Arenas = std::multimap<int, tbb::task_arena>;
  static Arenas& idle() {
    static Arenas& arenas = *new Arenas;
    return arenas;
  }

  Arenas::node_type arena_;
};

// A daemon thread that came back for the GIL after this would be killed in the midst of C++.
void end_all_work() {
  closing.request();
  while (works_in_progress > 0) {
    const py::gil_scoped_release others_run;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

[[noreturn]] void raise_in_python(py::handle exception) {
  PyErr_SetObject(py::type::handle_of(exception).ptr(), exception.ptr());
  throw py::error_already_set();
}

py::object exception_of(const py::error_already_set& error) {
  if (error.trace()) PyException_SetTraceback(error.value().ptr(), error.trace().ptr());
  return error.value();
}

py::object telling(const char* function) {
  return py::module_::import("kerf._errors").attr(function);
}

}  // namespace

void Work::prepare_process() {
  main_thread = py::module_::import("threading").attr("main_thread")().attr("ident").cast<ulong>();
  py::module_::import("atexit").attr("register")(py::cpp_function(end_all_work));
  pthread_atfork(nullptr, nullptr, [] {
    main_thread = PyThread_get_thread_ident();
    works_in_progress = 0;
    has_lost_threads = has_started_threads;
  });
}

Value Work::ask_python(const Value& request, const std::function<bool()>& /*cancelled*/) {
  Work* const work = work_of_node;
  const py::gil_scoped_acquire gil;
  const GiveBack give_back;
  try {
    return from_python(py::module_::import("kerf._serving").attr("answer")(to_python(request)));
  } catch (const py::error_already_set& error) {
    if (work == nullptr && !error.matches(PyExc_Exception)) throw;  // Ctrl-C during an import.
    const py::object exception = exception_of(error);
    const std::string text = text_from(telling("failure_text")(exception));
    if (work != nullptr) work->raised_.emplace_back(text, exception);
    throw Error(text);
  }
}

std::exception_ptr Work::attempt(int threads, const std::function<void()>& body) {
  Work* const outer = work_of_node;  // A Python node may call kerf itself.
  std::optional<Interruptible> interruptible;
  if (outer != nullptr) {
    cancellation_.emplace(outer->cancellation());
  } else if (is_main_thread()) {
    interruptible.emplace();
    cancellation_.emplace(&interruption);
  } else {
    cancellation_.emplace(&closing);
  }
  if (cancellation_->requested()) return std::make_exception_ptr(Cancelled());
  if (is_main_thread()) signals_handled_ = Clock::now();
  const BorrowedArena arena(threads);
  std::exception_ptr failure;
  ++works_in_progress;
  try {
    const py::gil_scoped_release others_run;
    arena.execute(body);
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  --works_in_progress;
  work_of_node = outer;
  return failure;
}

void Work::perform(int threads, const std::function<void()>& body) {
  while (true) {
    const std::exception_ptr failure = attempt(threads, body);
    const auto raised = std::exchange(raised_, {});
    for (const std::string& message : std::exchange(messages_, {}))
      telling("log")(text_to(message));
    try {
      if (failure) std::rethrow_exception(failure);
      if (raised.empty()) return;
    } catch (const Cancelled&) {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    } catch (const Error& error) {
      const std::string_view message = error.what();
      for (const auto& [text, exception] : raised) {
        if (!message.starts_with(text)) continue;
        raise_in_python(telling("noted")(exception, text_to(message.substr(text.size()))));
      }
      throw;
    }
    if (!raised.empty()) raise_in_python(raised.front().second);
    // It ends a thread without a word.
    if (work_of_node != nullptr || !is_main_thread())
      raise_in_python(py::handle(PyExc_SystemExit)());
  }
}

// For alarms and the like, which cannot wait for the end of a long run.
void Work::handle_signals() {
  constexpr std::chrono::milliseconds interval(100);
  if (!is_main_thread() || Clock::now() - signals_handled_ < interval) return;
  const py::gil_scoped_acquire gil;
  Work* const outer = std::exchange(work_of_node, this);
  if (PyErr_CheckSignals() != 0) {
    raised_.emplace_back("a signal", exception_of(py::error_already_set()));
    cancellation_->request();
  }
  work_of_node = outer;
  signals_handled_ = Clock::now();
}

void Work::node_began(const Visit& /*visit*/) {
  handle_signals();
  work_of_node = this;
}

void Work::node_ended(const Visit& /*visit*/, Index /*bytes_allocated*/) { work_of_node = nullptr; }

void Work::progressed(const Visit& /*visit*/, double /*fraction*/) { handle_signals(); }

void Work::logged(const Visit& visit, std::string_view message) {
  const std::string name = visit.name();
  const py::gil_scoped_acquire gil;
  messages_.push_back(concat(name, name.empty() ? "" : ": ", message));
}

}  // namespace kerf::python
