#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "nodes/basic/json/hints.h"
#include "nodes/basic/json/json.h"
#include "nodes/basic/npy.h"

namespace kerf::basic {
namespace {

using Json = nlohmann::ordered_json;

std::optional<double> non_finite(const Json& json) {
  if (!json.is_string()) return {};
  if (json == "NaN") return std::nan("");
  if (json == "Infinity") return HUGE_VAL;
  if (json == "-Infinity") return -HUGE_VAL;
  return {};
}

bool is_number(const Json& json) {
  return json.is_number() || json.is_boolean() || non_finite(json);
}

// Nested arrays have the shape of their first items. Gives nothing if those are not numbers.
std::optional<Shape> shape_of(const Json& json) {
  Shape shape;
  const Json* first = &json;
  for (; first->is_array() && !first->empty(); first = &first->front()) {
    shape.push_back(std::ssize(*first));
  }
  return is_number(*first) ? std::optional(shape) : std::nullopt;
}

void flatten(const Json& json, std::span<const Index> shape, std::vector<const Json*>& numbers) {
  if (shape.empty()) {
    if (!is_number(json)) throw Error("it has ", json.type_name(), " among its numbers.");
    return numbers.push_back(&json);
  }
  if (!json.is_array() || std::ssize(json) != shape[0]) {
    throw Error("its rows should all be arrays of ", shape[0], " items.");
  }
  for (const Json& item : json) flatten(item, shape.subspan(1), numbers);
}

template <class T>
bool fits(const Json& number) {
  if constexpr (std::is_same_v<T, bool>) {
    return number.is_boolean();
  } else if constexpr (std::is_integral_v<T>) {
    if (number.is_number_unsigned()) return std::in_range<T>(number.get<std::uint64_t>());
    return number.is_number_integer() && std::in_range<T>(number.get<std::int64_t>());
  } else {
    return !number.is_boolean();
  }
}

DType dtype_named(const std::string& name) {
  for (int dtype = KERF_BOOL; dtype <= KERF_FLOAT64; ++dtype) {
    if (name == name_of(static_cast<DType>(dtype))) return static_cast<DType>(dtype);
  }
  throw Error("its dtype, '", name, "', is unknown.");
}

// Without a dtype it takes the first of bool, int64 and float64 that holds all the numbers.
Array array_of(const Json& json, const Shape& shape, std::optional<DType> dtype, Context& context) {
  std::vector<const Json*> numbers;
  flatten(json, shape, numbers);
  const auto all = [&](bool (*test)(const Json&)) {
    return std::all_of(numbers.begin(), numbers.end(), [=](const Json* n) { return test(*n); });
  };
  if (!dtype) dtype = all(fits<bool>) ? KERF_BOOL : all(fits<Index>) ? KERF_INT64 : KERF_FLOAT64;
  if (shape.size() > KERF_MAX_RANK) throw Error("it has more than ", KERF_MAX_RANK, " axes.");
  Array array = context.allocate(*dtype, shape);
  visit_dtype(*dtype, [&]<class T>(T) {
    T* to = array.data<T>();
    for (const Json* number : numbers) {
      if (!fits<T>(*number)) throw Error(number->dump(), " is not of dtype ", name_of(*dtype), ".");
      const std::optional<double> special = non_finite(*number);
      *to++ = special ? cast_element<T>(*special) : number->get<T>();
    }
  });
  return array;
}

// Without nlohmann's prefix, "[json.exception.parse_error.101] ".
std::string_view cause(const Json::exception& error) {
  const std::string_view message = error.what();
  return message.substr(message.find(' ') + 1);
}

struct JsonReader {
  const std::string& path;
  Context& context;
  const LoadArray& load;

  // Runs one step, and gives its errors their place.
  template <class Step>
  auto at(const std::string& place, const Step& step) const {
    const std::string where =
        concat("cannot read ", path, place.empty() ? "" : " at " + place, ": ");
    try {
      return step();
    } catch (const Error& error) {
      throw Error(where, error.what());
    } catch (const Json::exception& error) {
      throw Error(where, cause(error), ".");
    }
  }

  Value list(const Json& items, const Wanted& wanted, const std::string& place) const {
    std::vector<Value> values;
    for (const Json& item : items)
      values.push_back(value(item, wanted, concat(place, "/", values.size())));
    return Value::list(std::move(values));
  }

  template <class T>
  std::vector<T> whole_numbers(const Json& json) const {
    return array_of(json, {std::ssize(json)}, dtype_of<T>(), context).template to_vector<T>();
  }

  Value spelled_out(const Json& json) const {
    const std::string kind = json.at("kind");
    if (kind == "text") {
      const auto bytes = whole_numbers<std::uint8_t>(json.at("bytes"));
      return Value::of_text({bytes.begin(), bytes.end()});
    }
    if (kind != "array") throw Error("it should be of the kind array, text, or list with items.");
    if (load && json.contains("file")) return load(json.at("file")).value();
    const DType dtype = dtype_named(json.at("dtype"));
    const Shape shape = whole_numbers<Index>(json.at("shape"));
    check_empty_shape(shape);
    return array_of(json.at("data"), shape, dtype, context).value();
  }

  Value object(const Json& json, const Wanted& wanted, const std::string& place) const {
    const std::string type = at(place, [&] {
      if (const Json version = json.value("kerf", Json(json_version)); version != json_version) {
        throw Error("'kerf' is ", version.dump(), ", but this kerf reads only version ",
                    json_version, " of the layout.");
      }
      return json.value("type", wanted.type);
    });
    if (json.contains("kind")) {
      const bool is_list =
          json["kind"] == "list" && json.contains("items") && json["items"].is_array();
      const Value made =
          is_list ? list(json["items"], {}, place) : at(place, [&] { return spelled_out(json); });
      // A plain array that an archive holds can become a field, just as a bare one.
      if (type == Array::type.name && made.is(KERF_ARRAY) && wanted.type != "any") {
        return as_wanted(Array(made), wanted, path, context);
      }
      return made.retyped(type);
    }
    if (type == "box" && !json.contains("bounds")) return at(place, [&] { return box_in(json); });
    if (type == "strokes" && !json.contains("data")) {
      return at(place, [&] { return strokes_in(json, path, context); });
    }
    if ((type == "seeds" || type == "trimap" || type == "labels" || type == "mask") &&
        has_lines(json)) {
      throw Error(path, " holds lines, which can only be strokes=. Give the ", type,
                  " as a picture or an array.");
    }
    std::vector<Value::Named> fields;
    for (const auto& [key, member] : json.items()) {
      if (key == "kerf" || key == "type" || member.is_null()) continue;
      fields.push_back(
          {key.substr(is_reserved_key(key) ? 1 : 0), value(member, {}, concat(place, "/", key))});
    }
    return Value::record(type, std::move(fields));
  }

  Value value(const Json& json, const Wanted& wanted, const std::string& place) const {
    if (const std::optional<Shape> shape = shape_of(json)) {
      const Array array = at(place, [&] { return array_of(json, *shape, {}, context); });
      return as_wanted(array, wanted, path, context);
    }
    if (json.is_object()) return object(json, wanted, place);
    if (json.is_array()) return list(json, wanted, place);
    return at(place, [&] {
      if (json.is_null()) throw Error("null is not a value. Write a missing number as \"NaN\".");
      return Value::of_text(json.get<std::string>());
    });
  }
};

}  // namespace

Value decode_json(std::string_view text, const Wanted& wanted, const std::string& path,
                  Context& context, const LoadArray& load) {
  const JsonReader reader{path, context, load};
  const auto limit_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth > max_json_depth) throw Error("it is nested more than ", max_json_depth, " deep.");
    return true;
  };
  return reader.value(reader.at("", [&] { return Json::parse(text, limit_depth); }), wanted, "");
}

}  // namespace kerf::basic
