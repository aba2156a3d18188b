// A node or pipeline as Python calls it. All members need the GIL.
#pragma once

#include "runner/foreign/typed.h"
#include "runner/job/kept_run.h"
#include "runner/pipeline/catalog.h"
#include "runner/python/work.h"

namespace kerf::python {

// What comes with the inputs of a call.
struct Request {
  py::dict inputs;   // See values.h. For a kept run, None takes an input away.
  py::dict reading;  // axes, spacing and so on, as a user would type them.
  int threads;
  py::list outputs = py::list();
  bool outputs_are_named = true;  // If not, one that needs an input that is not given is left out.
};

Installation installation();
ReadOptions read_options(const py::dict& reading);

// Each has a catalog of its own, so a file that has changed or a node that was defined anew needs
// only a new target.
class Target {
 public:
  // A name as for `kerf run`, or the text of a pipeline.
  explicit Target(const std::string& name);

  // Its name, about, inputs and outputs, which of those are on_request, and the files of the
  // user's that it was read from.
  py::object describe() const;
  py::object describe_input(const std::string& name) const;

  // The outputs by name.
  py::dict run(const Request& request);

 private:
  friend class Kept;

  PlanRequest untyped(const Request& request) const;
  void give_types(std::vector<Value::Named>& inputs, const Typing& typing) const;
  std::shared_ptr<const Plan> plan_for(PlanRequest request);

  Catalog catalog_;
  const Signature& signature_;
  std::mutex mutex_;
  std::map<Words, std::shared_ptr<const Plan>> plans_;
};

// One call at a time.
class Kept {
 public:
  explicit Kept(std::shared_ptr<Target> target);

  // Changes all of the request's inputs, or none.
  void update(const Request& request);
  py::dict inputs() const;
  py::dict run(const Request& request);

 private:
  GiveBack after_the_values_;
  std::shared_ptr<Target> target_;
  Work work_;
  KeptRun run_;
  std::vector<Value::Named> inputs_;
};

}  // namespace kerf::python
