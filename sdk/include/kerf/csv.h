// Rows of cells, as RFC 4180 and spreadsheets write them.
#pragma once

#include <kerf/error.h>

#include <algorithm>
#include <vector>

namespace kerf {

// The word that begins a spreadsheet's row of sums.
inline bool is_total_cell(std::string_view cell) {
  if (cell.ends_with(':')) cell.remove_suffix(1);
  const auto same_letter = [](char a, char b) { return (a >= 'A' && a <= 'Z' ? a + 32 : a) == b; };
  const auto is = [&](std::string_view word) {
    return std::ranges::equal(cell, word, same_letter);
  };
  return is("total") || is("totals") || is("grand total");
}

// Text that a spreadsheet would run as a formula gains an apostrophe. Semicolons and tabs are
// quoted too, since some spreadsheets divide cells there.
inline std::string csv_text_cell(std::string_view text) {
  const bool formula = !text.empty() && std::string_view("=+-@\t\r").find(text[0]) != text.npos;
  std::string cell = formula ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  const bool is_plain = !cell.empty() && cell.find_first_of("\",;\t\r\n") == cell.npos;
  return is_plain ? cell : concat('"', cell, '"');
}

struct CsvRow {
  int line = 0;  // On which it begins.
  std::vector<std::string> cells;
  int empty_before = 0;  // Rows of separators alone that were dropped since the previous one.
};

// Blanks around a cell are dropped, and so are empty cells at the end of a row, empty rows, and
// the fences of Markdown.
class CsvReader {
 public:
  CsvReader(std::string_view text, char separator, std::string file, int first_line = 1)
      : rest_(text), separator_(separator), file_(std::move(file)), line_(first_line) {}

  // False at the end. Throws at a quote that is not closed.
  bool next(CsvRow& row) {
    std::size_t filled = 0;
    row.empty_before = 0;
    while (filled == 0 && !rest_.empty()) {
      row.line = line_;
      std::size_t count = 0;
      do {
        if (count == row.cells.size()) row.cells.emplace_back();
        read_cell(row.cells[count++]);
        if (!row.cells[count - 1].empty()) filled = count;
      } while (skip({&separator_, 1}));
      if (skip("\r\n") || skip("\n") || skip("\r")) ++line_;
      if (count == 1 && row.cells[0].starts_with("```")) filled = 0;
      if (filled == 0 && count > 1) ++row.empty_before;
    }
    row.cells.resize(filled);
    return filled > 0;
  }

  // The next `most` rows.
  std::vector<CsvRow> rows(std::size_t most = std::string::npos) {
    std::vector<CsvRow> all;
    for (CsvRow row; all.size() < most && next(row);) all.push_back(row);
    return all;
  }

 private:
  bool skip(std::string_view token) {
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  template <class Ends>
  std::string_view take_until(const Ends& ends) {
    const std::string_view taken(rest_.begin(), std::find_if(rest_.begin(), rest_.end(), ends));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void read_cell(std::string& cell) {
    cell.clear();
    take_until([](char c) { return c != ' '; });
    if (skip("\"")) read_quoted(cell);
    cell += take_until([this](char c) { return c == separator_ || c == '\n' || c == '\r'; });
    const auto is_blank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
    while (!cell.empty() && is_blank(cell.back())) cell.pop_back();
    cell.erase(cell.begin(), std::find_if_not(cell.begin(), cell.end(), is_blank));
  }

  void read_quoted(std::string& cell) {
    for (;; cell += '"') {
      cell += take_until([](char c) { return c == '"'; });
      if (!skip("\"")) throw Error(file_, ":", line_, ": a quote opens here and is not closed.");
      if (!skip("\"")) break;
    }
    line_ += static_cast<int>(std::count(cell.begin(), cell.end(), '\n'));
  }

  std::string_view rest_;
  char separator_;
  std::string file_;
  int line_;
};

}  // namespace kerf
