#include "runner/describe/schema.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "runner/plugins/literal.h"

namespace kerf {
namespace {

using Json = nlohmann::ordered_json;

// All that does not depend on the loaded plugins.
constexpr const char* frame = R"({
"$schema": "http://json-schema.org/draft-07/schema#",
"title": "A kerf pipeline",
"type": "object", "required": ["kerf", "nodes", "outputs"], "additionalProperties": false,
"properties": {
  "kerf": {"const": 1, "description": "The version of this format."},
  "about": {"type": "string"},
  "inputs": {"type": ["object", "null"], "additionalProperties": {"$ref": "#/definitions/input"}},
  "nodes": {"$ref": "#/definitions/nodes"},
  "outputs": {"$ref": "#/definitions/outputs"}},
"definitions": {
  "reference": {"type": "string", "pattern": "^\\$[A-Za-z_][\\w.-]*$"},
  "value": {"type": ["string", "number", "boolean", "array"]},
  "type": {"enum": ["number"]},
  "input": {"anyOf": [{"$ref": "#/definitions/type"}, {
    "type": "object", "required": ["type"], "additionalProperties": false,
    "properties": {
      "type": {"$ref": "#/definitions/type"}, "about": {"type": "string"},
      "default": {"$ref": "#/definitions/value"}, "optional": {"type": "boolean"},
      "list": {"type": "boolean"}, "min": {"type": "number"}, "max": {"type": "number"},
      "choices": {"type": "array"}}}]},
  "outputs": {"type": "object", "minProperties": 1, "additionalProperties": {"anyOf": [
    {"$ref": "#/definitions/value"},
    {"type": "object", "required": ["from"], "additionalProperties": false,
     "properties": {"from": {"$ref": "#/definitions/value"}, "about": {"type": "string"},
                    "on_request": {"type": "boolean"}}}]}},
  "nodes": {"type": "object", "minProperties": 1, "additionalProperties": {"$ref": "#/definitions/node"}},
  "node": {"if": {"type": "object", "required": ["use"]}, "then": {"$ref": "#/definitions/use"},
    "else": {"anyOf": [
      {"$ref": "#/definitions/value"},
      {"type": "object", "required": ["use"], "properties": {"use": {"$ref": "#/definitions/callee"}}},
      {"type": "object", "required": ["repeat", "nodes"], "additionalProperties": false, "properties": {
        "repeat": {"anyOf": [{"type": "integer", "minimum": 0}, {"$ref": "#/definitions/reference"}]},
        "until": {"$ref": "#/definitions/reference"}, "nodes": {"$ref": "#/definitions/nodes"},
        "carry": {"type": "object", "additionalProperties": {
          "type": "object", "required": ["next"], "additionalProperties": false,
          "properties": {"first": {"$ref": "#/definitions/value"}, "next": {"$ref": "#/definitions/value"}}}}}},
      {"type": "object", "required": ["each", "nodes"], "additionalProperties": false, "properties": {
        "each": {"type": "object", "additionalProperties": {"$ref": "#/definitions/value"}},
        "nodes": {"$ref": "#/definitions/nodes"}}},
      {"type": "object", "required": ["choose", "cases"], "additionalProperties": false, "properties": {
        "choose": {"$ref": "#/definitions/value"}, "cases": {"$ref": "#/definitions/nodes"}}},
      {"type": "object", "required": ["nodes", "outputs"], "additionalProperties": false, "properties": {
        "nodes": {"$ref": "#/definitions/nodes"}, "outputs": {"$ref": "#/definitions/outputs"}}}]}},
  "callee": {"anyOf": [{"type": "string", "pattern": "\\.ya?ml$"}]},
  "use": {"properties": {"use": {"$ref": "#/definitions/callee"}}, "allOf": []}}})";

Json literal_json(const std::string& text, const Port& port) {
  return port.type.is_a("float") || port.type.is_a("bool")
             ? Json::parse(literal_text(parse_literal(text, *port.type.element)))
             : Json(text);
}

Json literal_schema(const Port& port) {
  if (!port.choices.empty() && port.type.lists == 0) {
    Json choices = Json::array();
    for (const std::string& choice : port.choices) choices.push_back(literal_json(choice, port));
    return {{"enum", choices}};
  }
  if (port.type.is_a("bool")) return {{"type", "boolean"}};
  if (!port.type.is_a("float")) return {{"$ref", "#/definitions/value"}};
  Json schema{{"type", port.type.is_a("int") ? "integer" : "number"}};
  if (std::isfinite(port.range.min)) schema["minimum"] = port.range.min;
  if (std::isfinite(port.range.max)) schema["maximum"] = port.range.max;
  // YAML 1.1 takes 1e-4 for text, and any number may come from a file.
  return {{"anyOf",
           {schema,
            {{"type", "string"}, {"pattern", R"(^[-+]?[\d.]+[eE][-+]?\d+$|\.(json|np[yz])$)"}}}}};
}

void add_callee(const Signature& callee, Json& definitions) {
  Json properties{{"use", Json::object()}};
  Json required = Json::array();
  for (const Port& port : callee.inputs) {
    Json& input = properties[port.name];
    input["description"] = concat("(", port_summary(port), ") ", port.about);
    input["anyOf"] = {literal_schema(port), {{"$ref", "#/definitions/reference"}}};
    if (port.default_text) input["default"] = literal_json(*port.default_text, port);
    if (port.required()) required.push_back(port.name);
  }
  definitions["callee"]["anyOf"].push_back({{"const", callee.name}, {"description", callee.about}});
  definitions["use"]["allOf"].push_back(
      {{"if", {{"properties", {{"use", {{"const", callee.name}}}}}}},
       {"then",
        {{"properties", properties},
         {"patternProperties", {{"\\.", {{"$ref", "#/definitions/value"}}}}},
         {"required", required},
         {"additionalProperties", false}}}});
}

}  // namespace

std::string pipeline_schema(const Inventory& inventory) {
  Json schema = Json::parse(frame);
  Json& definitions = schema["definitions"];
  for (const TypeInfo* type : builtin_types()) definitions["type"]["enum"].push_back(type->name);
  for (const Signature* pipeline : inventory.pipelines) add_callee(*pipeline, definitions);
  for (const Plugin* plugin : inventory.plugins) {
    for (const TypeInfo* type : plugin->types) definitions["type"]["enum"].push_back(type->name);
    for (const Node& node : plugin->nodes) add_callee(node, definitions);
  }
  return schema.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace kerf
