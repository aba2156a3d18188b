// Writes tables, arrays and samples as CSV.
#pragma once

#include <kerf/table.h>

namespace kerf::basic {

// A table as it is. A field of rank 1 gives the column `label` if it holds whole numbers, and
// otherwise `channel0`, `channel1` and so on.
Table tabulated(const Value& value);

// RFC 4180, with \n between the lines. Text that a spreadsheet would run as a formula starts with
// an apostrophe.
std::string encode_csv(const Table& table);

}  // namespace kerf::basic
