#include "nodes/mixture/fusion/cells.h"

#include <kerf/lowercase.h>

#include <algorithm>
#include <cmath>

namespace kerf::mixture {
namespace {

std::string_view without_spaces(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ')));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

bool is_among(std::string_view text, std::initializer_list<std::string_view> lower_case) {
  return std::count(lower_case.begin(), lower_case.end(), lowercase(text)) > 0;
}

// A whole number reads the same from a column of floats as from one of integers.
std::string cell_of(double number) {
  if (std::isnan(number)) return "";
  const bool whole = std::abs(number) < 0x1p53 && number == std::floor(number);
  return whole ? concat(static_cast<Index>(number)) : concat(number);
}

}  // namespace

Cells::Cells(const Table& table, std::size_t column)
    : name_(without_spaces(table.name(column))),
      holds_numbers_(!table.column(column).is(KERF_LIST)) {
  const Value cells = table.column(column);
  texts_.reserve(table.rows());
  if (!holds_numbers_) {
    for (Index row = 0; row < table.rows(); ++row) {
      const std::string_view text = without_spaces(cells.at(row).text());
      texts_.emplace_back(is_among(text, {"nan", "na", "n/a", "#n/a", "null", "-", "?"}) ? ""
                                                                                         : text);
    }
  } else if (const Array numbers(cells); is_floating(numbers.dtype())) {
    for (const double number : numbers.to_vector<double>()) texts_.push_back(cell_of(number));
  } else {
    for (const Index number : numbers.to_vector<Index>()) texts_.push_back(concat(number));
  }
}

bool Cells::is_called(std::initializer_list<std::string_view> names) const {
  return is_among(name_, names);
}

}  // namespace kerf::mixture
