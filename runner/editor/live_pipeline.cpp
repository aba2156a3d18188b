#include "runner/editor/live_pipeline.h"

#include <algorithm>
#include <cmath>

#include "runner/files/disk.h"
#include "runner/plugins/literal.h"

namespace kerf::editor {
namespace {

constexpr std::size_t longest_source = 1 << 20;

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

// From "file.yaml:12:38: what is wrong".
Json mistake_json(const std::string& line) {
  const std::string place = line.substr(0, line.find(": "));
  Words parts = split(place, ":");
  int row = 0;
  while (parts.size() > 1 && parts.back().size() < 9 &&
         parts.back().find_first_not_of("0123456789") == std::string::npos) {
    row = std::stoi(parts.back());
    parts.pop_back();
  }
  if (row == 0 || place == line) return {{"file", ""}, {"line", 0}, {"message", line}};
  return {{"file", join(parts, ":")}, {"line", row}, {"message", line.substr(place.size() + 2)}};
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

LivePipeline::LivePipeline(Installation installation, std::string name)
    : installation_(std::move(installation)),
      name_(std::move(name)),
      edition_(std::make_shared<Edition>(installation_, name_)) {
  watch_all();
}

std::shared_ptr<Edition> LivePipeline::current() {
  const std::scoped_lock lock(mutex_);
  return edition_;
}

int LivePipeline::refresh() {
  const std::scoped_lock lock(mutex_);
  const auto has_changed = [](const Source& source) {
    const FileState now = look_at(source.file.native());
    return now.changed != source.state.changed || now.size != source.state.size;
  };
  if (std::ranges::none_of(sources_, has_changed)) return changes_;
  // The files are looked at before they are parsed, so that a save in between is not missed.
  for (const Source& source : std::exchange(sources_, {})) watch(source.file);
  mistakes_.clear();
  try {
    edition_ = std::make_shared<Edition>(installation_, name_);
    watch_all();
  } catch (const Error& error) {
    for (const std::string& line : split(error.what(), "\n")) {
      mistakes_.push_back(mistake_json(line));
      if (mistakes_.back()["line"] != 0) watch(mistakes_.back()["file"].get<std::string>());
    }
  }
  return ++changes_;
}

Json LivePipeline::sources() {
  const std::scoped_lock lock(mutex_);
  Json files = Json::array();
  for (const Source& source : sources_)
    files.push_back({{"name", source.file.string()}, {"text", source.text}});
  return {{"files", files}, {"mistakes", mistakes_}, {"changes", changes_}};
}

void LivePipeline::watch(const Path& file) {
  if (std::ranges::count(sources_, file, &Source::file) > 0) return;
  Source& source = sources_.emplace_back(Source{file, look_at(file.native())});
  try {
    source.text = read_text_file(file, longest_source);
  } catch (const Error& error) {
    source.text = concat("# ", error.what());
  }
}

void LivePipeline::watch_nested(const Bundle& bundle) {
  for (const Signature* callee : bundle.callees) {
    if (const auto* nested = dynamic_cast<const Pipeline*>(callee)) watch(nested->file);
  }
  for (const Bundle::Named& node : bundle.inner) watch_nested(node.bundle);
}

void LivePipeline::watch_all() {
  const auto* pipeline = dynamic_cast<const Pipeline*>(edition_->target);
  if (pipeline == nullptr) return;
  watch(pipeline->file);
  watch_nested(pipeline->types);
}

}  // namespace kerf::editor
