#include "runner/editor/marks.h"

#include <algorithm>

#include "runner/values/file_names.h"

namespace kerf::editor {
namespace {

bool is_within(const Json& json, double low, double high) {
  return json.is_number() && json.get<double>() >= low && json.get<double>() <= high;
}

template <class Test>
bool holds(const Json& object, const char* key, Json::value_t type, const Test& test) {
  const auto member = object.find(key);
  return member != object.end() && member->type() == type &&
         std::all_of(member->begin(), member->end(), test);
}

bool has_values(const Json& object) {
  return holds(object, "values", Json::value_t::object, [](const Json& value) {
    return value.is_string() && value.get<std::string>().find('\0') == std::string::npos;
  });
}

bool is_mark(const Json& mark) {
  constexpr double far = 1e8;
  if (mark.size() != 3 || !mark.contains("label") || !mark["label"].is_number_integer() ||
      !is_within(mark["label"], 0, 65535)) {
    return false;
  }
  if (mark.contains("tool")) return mark["tool"].is_string() && has_values(mark);
  const auto is_coordinate = [&](const Json& at) { return is_within(at, -far, far); };
  return mark.contains("width") && is_within(mark["width"], 1, far) &&
         holds(mark, "line", Json::value_t::array, is_coordinate) && !mark["line"].empty() &&
         mark["line"].size() % 2 == 0;
}

bool is_mark_list(const Json& list) {
  return list.is_array() && std::all_of(list.begin(), list.end(), is_mark);
}

}  // namespace

std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

bool is_painted(ValueType type) {
  return type.lists == 0 &&
         (type.name() == "strokes" || type.name() == "seeds" || type.name() == "trimap");
}

// It is checked before it is copied, for copying what is nested deeply would overflow the stack.
Marks::Marks(const Json& json) {
  if (json.size() != 2 || !has_values(json) ||
      !holds(json, "drawn", Json::value_t::object, is_mark_list)) {
    throw Mistake("these are not marks as kerf edit writes them.");
  }
  json_ = json;
}

const Json& Marks::drawn(const Port& input) const {
  static const Json none = Json::array();
  const Json& all = json_["drawn"];
  return is_painted(input.type) && all.contains(input.name) ? all[input.name] : none;
}

std::vector<Setting> Marks::applied_to(std::vector<Setting> settings,
                                       const Signature& target) const {
  const Json& values = json_["values"];
  for (const Port& port : target.inputs) {
    if (!values.contains(port.name) && drawn(port).empty()) continue;
    std::erase_if(settings, [&](const Setting& given) { return given.name == port.name; });
    const std::string text = values.value(port.name, "");
    if (!text.empty()) settings.push_back(literal_setting(port, text));
  }
  return settings;
}

Setting literal_setting(const Port& port, const std::string& text) {
  // A free text may be wired to a reader's path.
  const bool is_free_text = !port.type.element->is_a("array") && port.choices.empty();
  std::error_code unreadable;
  if (names_file(text, *port.type.element) ||
      (is_free_text && (text.find('/') != std::string::npos || exists(Path(text), unreadable)))) {
    throw Mistake("input '", port.name, "': '", text,
                  "' may name a file. Give files on the command line.");
  }
  return {port.name, text};
}

}  // namespace kerf::editor
