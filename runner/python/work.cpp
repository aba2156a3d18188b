#include "runner/python/work.h"

#include "runner/python/process.h"

namespace kerf::python {
namespace {

thread_local Work* work_of_node = nullptr;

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
  const Engagement engagement(threads, outer != nullptr ? outer->cancellation() : nullptr);
  cancellation_.emplace(engagement.cancellation());
  if (cancellation_->requested()) return std::make_exception_ptr(Cancelled());
  signals_handled_ = Clock::now();
  std::exception_ptr failure;
  try {
    engagement.execute(body);
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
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
