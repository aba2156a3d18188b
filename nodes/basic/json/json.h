// Any value as JSON. Whatever JSON can say by itself is left bare:
//
//   number, text        1, 1.0, true, "text"; and "Infinity", "-Infinity" and "NaN" as numbers
//   array               nested arrays, if its dtype is bool, int64 or float64 and it is not empty
//   list                an array, if it does not look like an array of numbers
//   record              {"type": "mixture", "weights": ...}
//
// All else is spelled out, with the kind "array", "text" or "list":
//
//   {"type": ..., "kind": "array", "dtype": ..., "shape": ..., "data": ...}
//
// An outermost object also has "kerf", the version of this layout. A field that is named kerf, type
// or kind, after any underscores, gains one more.
#pragma once

#include <functional>

#include "nodes/basic/array_types.h"

namespace kerf::basic {

inline constexpr int json_version = 1;
inline constexpr int max_json_depth = 64;

inline bool is_reserved_key(std::string_view key) {
  key.remove_prefix(std::min(key.size(), key.find_first_not_of('_')));
  return key == "kerf" || key == "type" || key == "kind";
}

// An archive keeps arrays beside the JSON, which then has "file": KEY in place of "data". `store`
// is offered a key, and returns the one that it used.
using StoreArray = std::function<std::string(const std::string& key, const Array& array)>;
using LoadArray = std::function<Array(const std::string& key)>;

// A number or an array that is the whole value is always bare, unless there is a `store`.
std::string encode_json(const Value& value, const StoreArray& store = {});

// One line for printing: no types, dtypes or version, and of a field only its data.
std::string encode_plain_json(const Value& value);

// A value keeps the type that is stored with it. One without, or each such item of a list, is given
// the wanted type.
Value decode_json(std::string_view text, const Wanted& wanted, const std::string& path,
                  Context& context, const LoadArray& load = {});

}  // namespace kerf::basic
