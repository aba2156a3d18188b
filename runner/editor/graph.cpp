#include "runner/editor/graph.h"

namespace kerf::editor {
namespace {

// The nodes and inputs that a wire's value comes from, seen through glue and loops.
using Origins = std::set<std::size_t>;

std::vector<Origins> add_steps(const Graph& graph, const std::vector<Origins>& parameters,
                               Json& nodes) {
  std::vector<Origins> wires(graph.readers.size());
  const auto write = [&](const std::vector<Wire>& to, const std::vector<Origins>& origins) {
    for (std::size_t i = 0; i < std::min(to.size(), origins.size()); ++i) {
      if (to[i] != no_wire) wires[to[i]] = origins[i];
    }
  };
  const auto read = [&](const std::vector<Wire>& from) {
    std::vector<Origins> origins;
    origins.reserve(from.size());
    for (const Wire wire : from) origins.push_back(wire != no_wire ? wires[wire] : Origins());
    return origins;
  };
  write(graph.parameters, parameters);
  for (const Step& step : graph.steps) {
    if (const auto* repeat = std::get_if<Repeat>(&step.work)) {
      write(step.outputs, add_steps(repeat->body, read(step.inputs), nodes));
    } else if (const auto* each = std::get_if<Each>(&step.work)) {
      write(step.outputs, add_steps(each->body, read(step.inputs), nodes));
    } else {
      Origins all;
      for (Origins& origins : read(step.inputs)) all.merge(origins);
      if (const auto* call = std::get_if<Call>(&step.work)) {
        nodes.push_back({{"path", step.path},
                         {"from", all},
                         {"use", call->node->name},
                         {"outputs", names_of(call->node->outputs)},
                         {"file", step.place.file},
                         {"line", step.place.line}});
        all = {nodes.size() - 1};
      }
      write(step.outputs, std::vector(step.outputs.size(), all));
    }
  }
  return read(graph.results);
}

}  // namespace

Json graph_json(const Subject& subject, const Marks& marks) {
  const Signature& target = *subject.edition().target;
  Library& library = subject.edition().library();
  PlanRequest request{{}, names_of(target.outputs), false, names_of(target.outputs)};
  for (const auto& [name, given] : read_settings(subject.settings(marks), target, library))
    request.inputs.push_back({name, given.literal()});
  for (const Port& port : target.inputs) {
    const bool is_wanted = port.required() || !marks.drawn(port).empty();
    if (is_wanted && find_named(request.inputs, port.name) == nullptr)
      request.inputs.push_back({port.name, {}});
  }
  Json nodes = Json::array();
  std::vector<Origins> inputs;
  for (const Value::Named& input : request.inputs) {
    inputs.push_back({nodes.size()});
    nodes.push_back({{"path", input.name}, {"from", Json::array()}});
  }
  add_steps(make_plan(target, request, library)->graph, inputs, nodes);
  return nodes;
}

}  // namespace kerf::editor
