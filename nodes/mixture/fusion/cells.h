// A table's column, whose cells are wanted as numbers or as text however they are stored.
#pragma once

#include <kerf/table.h>

#include <optional>

namespace kerf::mixture {

// Nothing unless the whole text is such a number.
template <class T>
std::optional<T> parsed(std::string_view text) {
  T number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return {};
  return number;
}

class Cells {
 public:
  Cells(const Table& table, std::size_t column);

  const std::string& name() const { return name_; }
  // Whether its name is one of these, in any case.
  bool is_called(std::initializer_list<std::string_view> names) const;
  bool holds_numbers() const { return holds_numbers_; }

  // Empty for a gap, which is also written NaN, NA, N/A, null, - or ?.
  const std::string& operator[](Index row) const { return texts_[row]; }
  // For messages: "row 3 of column 'ann'", counting from 1 below the names.
  std::string place(Index row) const { return concat("row ", row + 1, " of column '", name_, "'"); }

 private:
  std::string name_;
  bool holds_numbers_;
  std::vector<std::string> texts_;
};

}  // namespace kerf::mixture
