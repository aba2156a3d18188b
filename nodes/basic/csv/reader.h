// Reads CSV files as tables, and as grids of rank 1 with a channel for each column of numbers.
#pragma once

#include "nodes/basic/array_types.h"

namespace kerf::basic {

// A table, unless a kind of field is wanted. A column holds numbers if each of its cells is one or
// is missing, which gives NaN. Throws where a column of numbers has a slip in it.
Value decode_csv(std::string_view contents, const std::string& type, const std::string& path,
                 Context& context);

}  // namespace kerf::basic
