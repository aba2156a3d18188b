#include "runner/foreign/python_plugin.h"

#include <kerf/plugin.h>

#include "runner/foreign/typed.h"

namespace kerf {
namespace {

struct PythonNode {
  Python python;
  Library& library;
  Value plugin;  // Its name and its file.
  Value name;
  const Node* node = nullptr;

  void run(kerf_call& call) const {
    std::vector<Value::Named> inputs;
    Values fields;
    for (const Port& port : node->inputs) {
      const Value input = Value::share(call.inputs[inputs.size()]);
      inputs.push_back({port.name, input});
      if (input && ValueType::of(input).is_a("field")) fields.push_back(input);
    }
    const Value outputs = python(Value::list({plugin, name, Value::record("any", inputs)}),
                                 [&] { return call.host->cancelled(&call) != 0; });
    const Typing typing{library, {{"like", Value::list(std::move(fields))}}};
    for (std::size_t i = 0; i < node->outputs.size(); ++i) {
      const Port& port = node->outputs[i];
      Value output = outputs.find(port.name.c_str());
      if (output && !port.type.holds(output))
        output = typing.typed(output, port, concat("output '", port.name, "'"));
      call.outputs[i] = output.detach();
    }
  }
};

std::int32_t run_python_node(void* self, kerf_call* call) noexcept try {
  static_cast<const PythonNode*>(self)->run(*call);
  return KERF_OK;
} catch (...) {
  return detail::report_exception(call);
}

// It points into the record.
const char* text_in(const Value& record, const char* name) {
  const Value field = record.find(name);
  return field ? field.text().data() : nullptr;
}

std::vector<kerf_port> declared_ports(const Value& list) {
  std::vector<kerf_port> ports;
  for (std::size_t i = 0; i < list.size(); ++i) {
    const Value port = list.at(i);
    // Python is not asked to say which of its outputs keep the size of an input.
    const std::uint32_t flags = KERF_PORT_RANGE | KERF_PORT_NEW_GRID |
                                (number<bool>(port["optional"]) ? KERF_PORT_OPTIONAL : 0) |
                                (number<bool>(port["list"]) ? KERF_PORT_LIST : 0);
    ports.push_back({sizeof(kerf_port), text_in(port, "name"), text_in(port, "about"),
                     text_in(port, "type"), flags, text_in(port, "default"), number(port["min"]),
                     number(port["max"]), text_in(port, "choices"), nullptr});
  }
  return ports;
}

std::optional<Plugin> python_plugin(const std::string& name, const Path& file, const Python& python,
                                    Library& library, const TypeFinder& find_type) try {
  const Path whole = file.empty() ? file : absolute(file);
  const Value which = Value::list({Value::of_text(name), Value::of_text(whole)});
  const Value declared = python(Value::list({which}), [] { return false; });
  if (declared.size() == 0 && file.empty()) return {};
  if (declared.size() == 0) throw Error("it has no function that is marked with @kerf.node.");

  auto selves = std::make_shared<std::deque<PythonNode>>();
  std::deque<std::vector<kerf_port>> ports;
  std::vector<kerf_node> nodes;
  for (std::size_t i = 0; i < declared.size(); ++i) {
    const Value node = declared.at(i);
    const auto& inputs = ports.emplace_back(declared_ports(node["inputs"]));
    const auto& outputs = ports.emplace_back(declared_ports(node["outputs"]));
    selves->push_back({python, library, which, node["name"]});
    nodes.push_back({sizeof(kerf_node), text_in(node, "name"), text_in(node, "about"),
                     inputs.data(), inputs.size(), outputs.data(), outputs.size(), run_python_node,
                     &selves->back()});
  }
  Plugin plugin = adopt_plugin(
      {sizeof(kerf_plugin), KERF_ABI, name.c_str(), "in Python", nodes.data(), nodes.size()},
      find_type);
  for (std::size_t i = 0; i < nodes.size(); ++i) (*selves)[i].node = &plugin.nodes[i];
  plugin.file = whole;
  plugin.selves = selves;
  return plugin;
} catch (const Error& error) {
  throw Error(file.empty() ? name : file.string(), " did not load: ", error.what());
}

}  // namespace

PythonLoader python_loader(Python own_python) {
  return [own = std::move(own_python)](const std::string& name, const Path& file, Library& library,
                                       const TypeFinder& find_type) -> std::optional<Plugin> {
    // Only the program's own Python can know nodes that have no file.
    if (file.empty() && !own) return {};
    const Python python = own ? own : python_process(library.installation().python_package());
    return python_plugin(name, file, python, library, find_type);
  };
}

}  // namespace kerf
