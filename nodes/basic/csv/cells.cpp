#include "nodes/basic/csv/cells.h"

#include <kerf/lowercase.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace kerf::basic {

bool is_missing(std::string_view cell) {
  constexpr std::array words{"", "na", "n/a", "#n/a", "nan", "-nan", "null", "none", "-", "?"};
  return std::count(words.begin(), words.end(), lowercase(cell)) > 0;
}

std::optional<double> number_in(std::string_view cell, char separator) {
  if (cell.starts_with('+')) cell.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  const std::size_t used = end - cell.data();
  if (error == std::errc() && used == cell.size()) {
    return std::isnan(value) ? std::nullopt : std::optional(value);
  }
  if (separator == ',' || used == cell.size() || cell[used] != ',') return {};
  return number_in(std::string(cell).replace(used, 1, 1, '.'), ',');
}

bool is_dressed_number(std::string_view cell) {
  // Bytes beyond ASCII may be a currency, a minus or a narrow space.
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  const auto belongs = [&](char c) {
    return is_digit(c) || (c & 0x80) != 0 || std::string_view(",. '%$()").find(c) != cell.npos;
  };
  if (cell.starts_with('-') || cell.starts_with('+')) cell.remove_prefix(1);
  const auto beyond_ascii =
      std::count_if(cell.begin(), cell.end(), [](char c) { return (c & 0x80) != 0; });
  return std::any_of(cell.begin(), cell.end(), is_digit) && beyond_ascii <= 3 &&
         std::all_of(cell.begin(), cell.end(), belongs);
}

}  // namespace kerf::basic
