#include "nodes/basic/csv/layout.h"

#include <cmath>
#include <span>
#include <utility>

#include "nodes/basic/csv/cells.h"

namespace kerf::basic {
namespace {

constexpr int rows_to_look_at = 50;

// The one that is on the most lines, outside quotes. A comma loses a tie, for it may be a decimal
// one.
char likely_separator(std::string_view text) {
  const auto lines_with = [&](char separator) {
    int lines = 0;
    int count = 0;
    bool quoted = false;
    bool seen = false;
    for (std::size_t i = 0; i < text.size() && lines < rows_to_look_at; ++i) {
      if (text[i] == '"') quoted = !quoted;
      if (quoted) continue;
      if (text[i] == separator && !std::exchange(seen, true)) ++count;
      if (text[i] != '\n' && text[i] != '\r') continue;
      seen = false;
      ++lines;
    }
    return count;
  };
  if (lines_with('\t') + lines_with(';') == 0) return ',';
  return std::ranges::max(std::array{'\t', ';', ','}, {}, lines_with);
}

std::size_t cell_count(const CsvRow& row) { return row.cells.size(); }

bool is_word(const std::string& cell, char separator) {
  return !is_missing(cell) && !number_in(cell, separator);
}

// Rows that are narrower than a header of words, and comments that are narrower than the data.
std::size_t title_rows(std::span<const CsvRow> rows, std::size_t width, char separator) {
  const auto full = std::ranges::find(rows, width, cell_count);
  const auto has_number = [&](const CsvRow& row) {
    return std::ranges::any_of(
        row.cells, [&](const std::string& cell) { return number_in(cell, separator).has_value(); });
  };
  if (!has_number(*full) && std::next(full) != rows.end() && has_number(*std::next(full))) {
    return full - rows.begin();
  }
  const auto is_title = [&](const CsvRow& row) {
    return row.cells[0].starts_with('#') || (row.cells.size() == 1 && !has_number(*full));
  };
  return std::find_if_not(rows.begin(), full, is_title) - rows.begin();
}

// A row with numbers is a header if it has a word above a number, or if they number the columns.
bool starts_with_header(std::span<const CsvRow> rows, char separator) {
  const std::vector<std::string>& top = rows[0].cells;
  std::vector<double> numbers;
  bool has_word = false;
  bool fraction_below = false;
  for (std::size_t i = 0; i < top.size(); ++i) {
    if (const std::optional<double> value = number_in(top[i], separator)) numbers.push_back(*value);
    has_word = has_word || is_word(top[i], separator);
    for (const CsvRow& row : rows.subspan(1)) {
      const std::optional<double> below =
          i < row.cells.size() ? number_in(row.cells[i], separator) : std::nullopt;
      if (below && is_word(top[i], separator)) return true;
      fraction_below = fraction_below || (below && *below != std::round(*below));
    }
  }
  if (numbers.empty()) return true;
  const bool counts_up =
      numbers.size() > 1 && std::ranges::adjacent_find(numbers, [](double a, double b) {
                              return b != a + 1;
                            }) == numbers.end();
  return counts_up && (has_word || (numbers[0] == 0 && (top[0].empty() || fraction_below)));
}

}  // namespace

CsvLayout csv_layout(std::string_view text, const std::string& path) {
  const char separator = likely_separator(text);
  CsvLayout layout{separator, {}, false, CsvReader(text, separator, path)};
  const std::vector<CsvRow> first = CsvReader(layout.rows).rows(rows_to_look_at);
  if (first.empty()) throw Error(path, " has no rows.");
  const std::size_t width = std::ranges::max(first, {}, cell_count).cells.size();
  const std::size_t titles = title_rows(first, width, separator);
  layout.has_header = starts_with_header(std::span(first).subspan(titles), separator);
  layout.rows.rows(titles + (layout.has_header ? 1 : 0));
  layout.headings = layout.has_header ? first[titles].cells : std::vector<std::string>(width);
  return layout;
}

}  // namespace kerf::basic
