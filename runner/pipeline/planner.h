// Makes the plan for one way of calling a node or pipeline.
#pragma once

#include <memory>

#include "runner/engine/plan.h"
#include "runner/plugins/library.h"

namespace kerf {

struct PlanRequest {
  // Those that will be given, each with its value if that is known already. It must be for an input
  // that steers. A name with dots, "fit.colors.components", sets the input of an inner node.
  std::vector<Value::Named> inputs;
  Words outputs;             // "mask", or an inner value: "fit.costs".
  bool all_outputs = false;  // Nodes that run are asked for their unread outputs too.
  Words optional_outputs;    // Those of `outputs` that may be absent for want of an input.
};

// These take the names of a PlanRequest, and throw a Mistake with a suggestion.
const Port& input_port(const Signature& target, const std::string& name);
ValueType output_type(const Signature& target, const std::string& name);

// Requests with the same key can share a plan. Of the values, only those that steer count.
Words plan_key(const Signature& target, const PlanRequest& request);

// Throws a Mistake. The plan points into `target` and `library`.
std::shared_ptr<const Plan> make_plan(const Signature& target, const PlanRequest& request,
                                      Library& library);

}  // namespace kerf
