// The runner's work for one Python caller, who gets what its nodes log and raise, and whose signal
// handlers run.
#pragma once

#include <chrono>
#include <optional>

#include "runner/engine/run.h"
#include "runner/python/values.h"

namespace kerf::python {

class Work final : public Observer {
 public:
  // A `Python` for the library: this interpreter.
  static Value ask_python(const Value& request, const std::function<bool()>& cancelled);

  // With the GIL, and one call at a time. `body` runs without it, on that many threads; 0 means all
  // cores. It starts anew after a Ctrl-C whose handler raises nothing.
  void perform(int threads, const std::function<void()>& body);

  // For the runs that `body` makes.
  const Cancellation* cancellation() const { return &*cancellation_; }
  Run::Options options() { return {cancellation(), {this}}; }

  void node_began(const Visit& visit) override;
  void node_ended(const Visit& visit, Index bytes_allocated) override;
  void logged(const Visit& visit, std::string_view message) override;
  void progressed(const Visit& visit, double fraction) override;

 private:
  using Clock = std::chrono::steady_clock;

  std::exception_ptr attempt(int threads, const std::function<void()>& body);
  void handle_signals();

  std::optional<Cancellation> cancellation_{std::in_place};
  Clock::time_point signals_handled_;
  // These two are guarded by the GIL. With each exception is the text that the runner got for it.
  std::vector<std::pair<std::string, py::object>> raised_;
  Words messages_;
};

}  // namespace kerf::python
