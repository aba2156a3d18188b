#include "runner/eval/preset.h"

#include <algorithm>
#include <cmath>

#include "runner/markup.h"
#include "runner/pipeline/pipeline.h"
#include "runner/pipeline/planner.h"
#include "runner/values/given.h"

namespace kerf {
namespace {

std::string yaml_list(Words texts) {
  for (std::string& text : texts) text = yaml_scalar(text);
  return "[" + join(texts, ", ") + "]";
}

std::string yaml_value(const Words& texts, const Port& port) {
  if (port.type.lists == 0) return yaml_scalar(texts[0]);
  return yaml_list(port.type.element->is_a("float") ? split(join(texts, ","), ", ") : texts);
}

Words texts_for(const std::string& name, const std::vector<Setting>& settings) {
  Words texts;
  for (const Setting& setting : settings) {
    if (setting.name == name) texts.push_back(setting.text);
  }
  return texts;
}

std::string path_from(const Path& pipeline, const Path& file) {
  return std::filesystem::proximate(std::filesystem::absolute(file),
                                    std::filesystem::absolute(pipeline).parent_path());
}

std::string input_entry(const Port& port, Words texts) {
  const TypeInfo& type = *port.type.element;
  if (std::ranges::any_of(texts, [&](const std::string& text) { return names_file(text, type); }))
    texts.clear();
  if (texts.empty() && port.default_text && port.type.lists == 0) texts = {*port.default_text};
  std::string entry =
      concat("  ", port.name, ": {type: ", type.name, port.type.lists > 0 ? ", list: true" : "");
  if (!texts.empty()) entry += ", default: " + yaml_value(texts, port);
  if (texts.empty() && !port.required()) entry += ", optional: true";
  if (type.is_a("float") && std::isfinite(port.range.min))
    entry += concat(", min: ", port.range.min);
  if (type.is_a("float") && std::isfinite(port.range.max))
    entry += concat(", max: ", port.range.max);
  if (!port.choices.empty()) entry += ", choices: " + yaml_list(port.choices);
  if (!port.about.empty()) entry += ", about: " + json_string(port.about);
  return entry + "}\n";
}

std::string inner_entries(const Signature& target, const std::vector<Setting>& settings,
                          const Path& file) {
  std::string entries;
  for (const Setting& setting : settings) {
    if (find_named(target.inputs, setting.name) != nullptr ||
        find_named(settings, setting.name) != &setting)
      continue;
    const Port& port = input_port(target, setting.name);
    Words texts = texts_for(setting.name, settings);
    for (std::string& text : texts) {
      if (names_file(text, *port.type.element) && !text.starts_with("~/"))
        text = path_from(file, text);
      if (text.starts_with('$')) text.insert(0, "$");
    }
    entries += concat("    ", setting.name, ": ", yaml_value(texts, port), "\n");
  }
  return entries;
}

std::string callee_name(const Signature& target, const Path& file) {
  const auto* pipeline = dynamic_cast<const Pipeline*>(&target);
  if (pipeline == nullptr || pipeline->file != target.name) return target.name;
  const std::string path = path_from(file, pipeline->file);
  return path.find('/') == std::string::npos ? "./" + path : path;
}

}  // namespace

std::string preset_pipeline(const Signature& target, const std::vector<Setting>& settings,
                            std::string_view comment, const Path& file) {
  std::string node = "tuned";
  while (find_named(target.inputs, node) != nullptr || find_named(target.outputs, node) != nullptr)
    node += '_';
  std::string yaml;
  for (const std::string& line : split(comment, "\r\n")) yaml += concat("# ", line, "\n");
  yaml += concat("kerf: 1\nabout: ", json_string(target.about), "\ninputs:\n");
  for (const Port& port : target.inputs) yaml += input_entry(port, texts_for(port.name, settings));
  yaml += concat("nodes:\n  ", node, ":\n    use: ", yaml_scalar(callee_name(target, file)), "\n");
  for (const Port& port : target.inputs) yaml += concat("    ", port.name, ": $", port.name, "\n");
  yaml += inner_entries(target, settings, file) + "outputs:\n";
  for (const Port& port : target.outputs) {
    yaml += concat("  ", port.name, ": {from: $", node, ".", port.name,
                   port.about.empty() ? "" : ", about: " + json_string(port.about), "}\n");
  }
  return yaml;
}

}  // namespace kerf
