#include "runner/pipeline/yaml_checker.h"

#include <kerf/array.h>

#include <algorithm>

#include "runner/plugins/literal.h"

namespace kerf {

bool YamlChecker::is_map(const Yaml& yaml, std::string_view what, std::string_view example) const {
  if (yaml.kind == Yaml::Kind::map) return true;
  mistakes.add(yaml.place, what, " must be a map, such as ", example, ".");
  return false;
}

void YamlChecker::allow_keys(const Yaml& map, std::string_view what, const Words& keys) const {
  for (const Yaml& entry : map.items) {
    if (std::ranges::find(keys, entry.name) != keys.end()) continue;
    const bool is_stray = entry.kind == Yaml::Kind::nothing && near_miss(entry.name, keys).empty();
    mistakes.add(
        entry.name_place, what, " has no key '", entry.name, "'.",
        is_stray ? std::string(comma_hint(entry)) : suggest(entry.name, keys, "Its keys are"));
  }
}

bool YamlChecker::is_scalar(const Yaml& yaml) const {
  if (yaml.kind == Yaml::Kind::scalar) return true;
  mistakes.add(yaml.place, yaml.name.empty() ? "this" : "'" + yaml.name + "'",
               yaml.kind == Yaml::Kind::nothing ? " has no value." : " must be a single value.");
  return false;
}

bool YamlChecker::has_valid_name(const Yaml& entry) const {
  if (is_name(entry.name)) return true;
  if (const Words sides = split(entry.name, "="); sides.size() == 2) {
    mistakes.add(entry.name_place, "YAML has a colon where the command line has '='. Write '",
                 sides[0], ": ", sides[1], "'.");
    return false;
  }
  mistakes.add(entry.name_place, "'", entry.name,
               "' cannot be a name. Begin with a letter, and use letters, digits, '_' and '-'.",
               comma_hint(entry));
  return false;
}

std::string YamlChecker::text(const Yaml& map, std::string_view key) const {
  const Yaml* entry = map.find(key);
  return entry != nullptr && is_scalar(*entry) ? std::string(trim(entry->text)) : "";
}

bool YamlChecker::flag(const Yaml& map, std::string_view key) const {
  bool set = false;
  if (const Yaml* entry = map.find(key); entry != nullptr && is_scalar(*entry)) {
    mistakes.attempt(entry->place, concat("'", key, "': "),
                     [&] { set = number<bool>(parse_literal(entry->text, builtin_type("bool"))); });
  }
  return set;
}

void YamlChecker::check_version(const Yaml& document) const {
  const Yaml* version = document.find("kerf");
  if (version == nullptr) {
    mistakes.add(document.place,
                 "the version of the format is missing. Begin with the line 'kerf: 1'.");
  } else if (version->text != "1") {
    throw Mistake(version->place.prefix(), "this kerf reads the format 'kerf: 1', not '",
                  version->text, "'. A newer file needs a newer kerf.");
  }
}

std::string_view comma_hint(const Yaml& entry) {
  if (entry.kind != Yaml::Kind::nothing) return {};
  if (entry.name.find(':') != std::string::npos) return " A ':' needs a space after it.";
  return " Inside { }, a value with commas needs quotes, as in box: \"10,20,30,40\".";
}

}  // namespace kerf
