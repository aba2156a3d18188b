#include "runner/editor/edition.h"

#include <cmath>

#include "runner/plugins/literal.h"

namespace kerf::editor {
namespace {

// The nearest of the types that the page has a tool or a control for.
std::string kind_of(ValueType type) {
  if (is_painted(type)) return type.name();
  for (const char* kind : {"mask", "labels", "field", "box", "points", "bool", "int", "float"}) {
    if (type.is_a(kind)) return kind;
  }
  return has_literals(*type.element) ? "text" : "other";
}

Json port_json(const Port& port) {
  Json json{{"name", port.name},          {"about", port.about},         {"type", port.type.name()},
            {"kind", kind_of(port.type)}, {"required", port.required()}, {"choices", port.choices}};
  if (port.default_text) json["default"] = *port.default_text;
  if (std::isfinite(port.range.min)) json["min"] = port.range.min;
  if (std::isfinite(port.range.max)) json["max"] = port.range.max;
  return json;
}

}  // namespace

Edition::Edition(const Installation& installation, const std::string& name)
    : catalog(installation), target(&find_target(catalog, name)) {}

const Port& Edition::result() const {
  const Port* mask = find_named(target->outputs, "mask");
  if (mask != nullptr && mask->type.is_a("mask")) return *mask;
  for (const char* type : {"labels", "field"}) {
    for (const Port& port : target->outputs) {
      if (port.type.is_a(type)) return port;
    }
  }
  return target->outputs.at(0);
}

Json Edition::description() const {
  Json json{{"name", target->name},
            {"about", target->about},
            {"result", result().name},
            {"inputs", Json::array()},
            {"outputs", Json::array()}};
  for (const Port& port : target->inputs) json["inputs"].push_back(port_json(port));
  for (const Port& port : target->outputs) json["outputs"].push_back(port_json(port));
  return json;
}

}  // namespace kerf::editor
