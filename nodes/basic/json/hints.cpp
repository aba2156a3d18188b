#include "nodes/basic/json/hints.h"

#include <kerf/box_fields.h>
#include <kerf/geometry.h>
#include <kerf/image.h>

#include <nlohmann/json.hpp>

namespace kerf::basic {
namespace {

bool is_numbers(const nlohmann::ordered_json& json) {
  return json.is_array() && !json.empty() &&
         std::all_of(json.begin(), json.end(), [](const auto& item) { return item.is_number(); });
}

Value line_in(const nlohmann::ordered_json& json) {
  Points points{json[0].size() == 3 ? 3 : 2};
  for (const auto& point : json) {
    if (!is_numbers(point) || std::ssize(point) != points.rank) {
      throw Error("the points of a line must all be [x, y], or all be [x, y, z].");
    }
    points.coordinates.insert(points.coordinates.end(), point.begin(), point.end());
  }
  return points.value();
}

void add_lines(const nlohmann::ordered_json& json, std::vector<Value>& lines) {
  if (!json.is_array()) throw Error("a line is a list of points, such as [[40, 35], [50, 35]].");
  if (!json.empty() && is_numbers(json[0])) return lines.push_back(line_in(json));
  for (const auto& line : json) add_lines(line, lines);
}

}  // namespace

Value box_in(const nlohmann::ordered_json& json) {
  if (is_numbers(json)) return Box{json.get<std::vector<double>>()}.value();
  std::vector<std::string> keys;
  for (const auto& [key, member] : json.items()) {
    if (key == "box" || key == "bbox") return box_in(member);
    keys.push_back(key);
  }
  const std::optional<BoxFields> fields = find_box_fields(keys);
  if (!fields) {
    throw Error("a box is [x, y, width, height], or has the keys x, y, width and height, or xmin, ",
                "ymin, xmax and ymax.");
  }
  Box box;
  for (const std::size_t at : fields->at) box.bounds.push_back(json[keys[at]].get<double>());
  for (int axis = 0; fields->corners && axis < 2; ++axis) box.bounds[2 + axis] -= box.bounds[axis];
  return box.value();
}

bool has_lines(const nlohmann::ordered_json& json) {
  return std::ranges::any_of(std::array{"object", "foreground", "background"},
                             [&](auto key) { return json.contains(key) && json[key].is_array(); });
}

Value strokes_in(const nlohmann::ordered_json& json, const std::string& path, Context& context) {
  std::vector<Value> object;
  std::vector<Value> background;
  for (const auto& [key, member] : json.items()) {
    if (key == "object" || key == "foreground") {
      add_lines(member, object);
    } else if (key == "background") {
      add_lines(member, background);
    } else if (member.is_structured() && key != "box" && key != "bbox") {
      throw Error("strokes have the keys object, background and width, but not '", key, "'.");
    }
  }
  const double width = json.value("width", 3.0);
  if (width < 1 || json.contains("height")) {
    throw Error("'width' is that of the lines. Make it at least 1, and give no 'height'.");
  }
  const Value lines = Value::record("lines", {{"object", Value::list(std::move(object))},
                                              {"background", Value::list(std::move(background))},
                                              {"width", to_value(width)}});
  const Grid grid({1, 1}, {}, {},
                  Value::record("file", {{"name", Value::of_text(path)}, {"lines", lines}}));
  Array clear = context.allocate(KERF_UINT8, {1, 1, 4});
  std::fill_n(clear.data<std::uint8_t>(), 4, 0);
  return Strokes(Image(Field(grid, clear), true)).value();
}

}  // namespace kerf::basic
