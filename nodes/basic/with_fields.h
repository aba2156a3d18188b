// Values are immutable, so a change is a copy. The io plugin includes this too.
#pragma once

#include <kerf/value.h>

#include <algorithm>

namespace kerf {

// These fields, and then the others of the record, which may be absent.
inline Value with_fields(const Value& record, std::string_view type,
                         std::vector<Value::Named> fields) {
  for (std::size_t i = 0; i < record.size(); ++i) {
    if (std::ranges::count(fields, record.name_at(i), &Value::Named::name) == 0)
      fields.push_back({std::string(record.name_at(i)), record.at(i)});
  }
  return Value::record(type, std::move(fields));
}

}  // namespace kerf
