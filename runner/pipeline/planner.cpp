#include "runner/pipeline/planner.h"

#include <algorithm>

#include "runner/pipeline/link.h"
#include "runner/pipeline/wiring.h"
#include "runner/plugins/literal.h"

namespace kerf {
namespace {

const Bundle& follow(const Bundle& bundle, const Words& path) {
  try {
    return bundle.follow(path, 0);
  } catch (const Error& error) {
    throw Mistake(error.what());
  }
}

// The nodes or pipelines that may stand at a path of inner nodes.
std::vector<const Signature*> callees_at(const Signature& target, const Words& path) {
  const auto* pipeline = dynamic_cast<const Pipeline*>(&target);
  const Bundle none;
  const Bundle* bundle = pipeline != nullptr ? &pipeline->types : &none;
  std::string walked = target.name;
  for (const std::string& name : path) {
    const Bundle::Named* node = find_named(bundle->inner, name);
    if (node == nullptr) {
      throw Mistake(walked, " has no node '", name, "'.",
                    suggest(name, names_of(bundle->inner), "Its nodes are"));
    }
    bundle = &node->bundle;
    walked = concat("node '", name, "'");
  }
  return path.empty() ? std::vector{&target} : bundle->callees;
}

}  // namespace

const Port& input_port(const Signature& target, const std::string& name) {
  if (const Port* port = find_named(target.inputs, name)) return *port;
  Words path = split(name, ".");
  if (path.empty() || join(path, ".") != name)
    throw Mistake("'", name, "' is not the name of an input.");
  const std::string port_name = path.back();
  path.pop_back();
  Words names;
  for (const Signature* callee : callees_at(target, path)) {
    if (const Port* port = find_named(callee->inputs, port_name)) return *port;
    for (const Port& port : callee->inputs) names.push_back(port.name);
  }
  throw Mistake(path.empty() ? target.name : concat("node '", join(path, "."), "'"),
                " has no input '", port_name, "'.", suggest(port_name, names, "Its inputs are"));
}

ValueType output_type(const Signature& target, const std::string& name) {
  const auto* pipeline = dynamic_cast<const Pipeline*>(&target);
  if (pipeline != nullptr && !split(name, ".").empty())
    return follow(pipeline->types, split(name, ".")).first.type;
  if (const Port* port = find_named(target.outputs, name)) return port->type;
  throw Mistake(target.name, " has no output '", name, "'.",
                suggest(name, names_of(target.outputs), "It has"));
}

Words plan_key(const Signature& target, const PlanRequest& request) {
  Words key{join(request.outputs, " "), join(request.optional_outputs, " "),
            concat(request.all_outputs)};
  for (const auto& [name, value] : request.inputs) {
    const bool steers = value && input_port(target, name).steers;
    key.push_back(steers ? name + "=" + literal_text(value) : name);
  }
  return key;
}

std::shared_ptr<const Plan> make_plan(const Signature& target, const PlanRequest& request,
                                      Library& library) {
  auto plan = std::make_shared<Plan>();
  Mistakes mistakes;
  Wiring wiring(plan->graph, library, mistakes);
  std::vector<Signal> arguments(target.inputs.size());
  for (const Value::Named& input : request.inputs) {
    const Port& port = input_port(target, input.name);
    const bool is_inner = input.name != port.name;
    const Wire wire = plan->graph.parameters.emplace_back(wiring.new_wire());
    (is_inner ? wiring.overrides[input.name] : arguments[&port - target.inputs.data()]) = {
        port.type, wire, false, input.value, true};
  }
  for (const Port& port : target.inputs) {
    if (!port.required() || find_named(request.inputs, port.name) != nullptr) continue;
    mistakes.add({}, target.name, " is missing its input '", port.name, "' (", port.type.name(),
                 "). Add ", port.name, "=...");
  }
  mistakes.throw_if_any();

  const Bundle result = wiring.invoke(target, std::move(arguments), "", {});
  for (const auto& [name, signal] : wiring.overrides) {
    mistakes.add({}, "'", name, "' is in a case of a `choose` that is not chosen.");
  }
  mistakes.throw_if_any();
  for (const std::string& name : request.outputs) {
    const Signal& output = follow(result, split(name, ".")).first;
    if (output.wire == no_wire && std::ranges::count(request.optional_outputs, name) == 0)
      throw Mistake("output '", name, "' needs an input that was not given.");
    plan->graph.results.push_back(output.wire);
    plan->output_types.push_back(output.type);
  }
  for (const Wire wire : link(plan->graph, wiring.wire_count, request.all_outputs)) {
    plan->constants.push_back(wiring.constants.at(wire));
  }
  plan->files = std::move(wiring.files);
  return plan;
}

}  // namespace kerf
