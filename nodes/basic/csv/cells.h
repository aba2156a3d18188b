// What the text in a cell of a CSV file stands for.
#pragma once

#include <optional>
#include <string_view>

namespace kerf::basic {

// Empty, or a word for a missing value, such as NA, N/A, NaN or null.
bool is_missing(std::string_view cell);

// A decimal comma counts only where commas do not separate the cells.
std::optional<double> number_in(std::string_view cell, char separator);

// Digits with grouping marks, a percent sign or a currency: text that its writer took for a number.
bool is_dressed_number(std::string_view cell);

}  // namespace kerf::basic
