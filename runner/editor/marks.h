// All that a person has done to one item, as the page sends it and as it is stored:
//
//   {"values": {"box": "40,30,200,150", "gamma": "10"},
//    "drawn": {"strokes": [{"label": 2, "width": 9, "line": [50, 40, 60, 44]},
//                          {"label": 1, "tool": "magic-wand", "values": {"points": "3,3"}}]}}
//
// A value is a literal that replaces the command line's, or "" for none. The label 0 erases.
#pragma once

#include <nlohmann/json.hpp>

#include "runner/job/item.h"
#include "runner/plugins/signature.h"

namespace kerf::editor {

using Json = nlohmann::json;

// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& json);

// Whether inputs of this type are painted.
bool is_painted(ValueType type);

class Marks {
 public:
  Marks() = default;
  // Throws a Mistake unless it has the layout above.
  explicit Marks(const Json& json);

  const Json& json() const { return json_; }
  bool operator==(const Marks&) const = default;

  // A list, which may be empty.
  const Json& drawn(const Port& input) const;
  void forget_value(const std::string& input) { json_["values"].erase(input); }

  // The settings after its values, less those of inputs that are drawn on. What is no input of
  // `target` is passed over, for the pipeline may have changed. See literal_setting.
  std::vector<Setting> applied_to(std::vector<Setting> settings, const Signature& target) const;

 private:
  Json json_{{"values", Json::object()}, {"drawn", Json::object()}};
};

// A value from the page. Throws a Mistake if it could name a file, since the editor reads only what
// its command line names.
Setting literal_setting(const Port& port, const std::string& text);

}  // namespace kerf::editor
