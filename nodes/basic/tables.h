// Picking from tables and records.
#pragma once

#include <kerf/table.h>

namespace kerf::basic {

// A record's field or a table's column. The error lists those that there are.
Value named_part(const Value& record, const std::string& name, std::string_view noun);

// The rows whose cell compares so with a number or, in a column of text, with a text.
Table rows_where(const Table& table, const std::string& column, std::string_view comparison,
                 const Value& value);

}  // namespace kerf::basic
