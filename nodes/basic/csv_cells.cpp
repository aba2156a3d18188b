#include "nodes/basic/csv_cells.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

namespace kerf::basic {
namespace {

// `words` are in lower case.
bool is_one_of(std::string_view cell, std::initializer_list<std::string_view> words) {
  const auto same_letter = [](char a, char b) { return (a >= 'A' && a <= 'Z' ? a + 32 : a) == b; };
  return std::ranges::any_of(
      words, [&](std::string_view word) { return std::ranges::equal(cell, word, same_letter); });
}

}  // namespace

bool is_missing(std::string_view cell) {
  return is_one_of(cell, {"", "na", "n/a", "#n/a", "nan", "-nan", "null", "none", "-", "?"});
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
