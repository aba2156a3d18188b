// Checks the shape of a pipeline or test file. A check that fails records a mistake, and returns
// false or nothing.
#pragma once

#include "runner/pipeline/yaml.h"

namespace kerf {

class YamlChecker {
 public:
  explicit YamlChecker(Mistakes& found) : mistakes(found) {}

  // `what` names the map in messages: "input 'gamma'".
  bool is_map(const Yaml& yaml, std::string_view what, std::string_view example) const;
  void allow_keys(const Yaml& map, std::string_view what, const Words& keys) const;
  bool is_scalar(const Yaml& yaml) const;
  bool has_valid_name(const Yaml& entry) const;
  std::string text(const Yaml& map, std::string_view key) const;  // Empty if the key is absent.
  bool flag(const Yaml& map, std::string_view key) const;         // False if it is absent.
  void check_version(const Yaml& document) const;

  Mistakes& mistakes;
};

// For an entry without a value, which is mostly the rest of a value with a comma in it.
std::string_view comma_hint(const Yaml& entry);

}  // namespace kerf
