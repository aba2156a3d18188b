#include "nodes/basic/csv/reader.h"

#include <kerf/table.h>
#include <kerf/text_encoding.h>

#include <cmath>
#include <set>

#include "nodes/basic/csv/cells.h"
#include "nodes/basic/csv/layout.h"

namespace kerf::basic {
namespace {

struct CsvCell {
  int line = 0;
  std::string text;
};

struct CsvColumn {
  bool is_text() const { return words > 0; }

  std::string name;
  std::vector<double> numbers{};
  Index filled = 0;   // Cells with numbers.
  Index words = 0;    // Cells with other text,
  Index dressed = 0;  // of which these look like numbers.
  CsvCell first_word{};
};

// 1,234 may be one or a thousand, so a file must not leave that open.
class DecimalMarks {
 public:
  void see(const std::string& cell, int line) {
    const std::size_t comma = cell.find(',');
    if (comma == cell.npos && point_.line == 0 && cell.find('.') != cell.npos)
      point_ = {line, cell};
    if (comma != cell.npos && comma_.line == 0) comma_ = {line, cell};
    if (comma != cell.npos && cell.size() - comma != 4) never_groups_ = true;
  }

  void check(char separator, const std::string& path) const {
    if (comma_.line == 0 || (point_.line == 0 && (separator == ';' || never_groups_))) return;
    throw Error(path, ":", comma_.line, ": the comma in ", comma_.text,
                " may be a decimal mark or group thousands",
                point_.line > 0 ? concat(", since line ", point_.line, " has ", point_.text) : "",
                ". Write all numbers like 1234.5.");
  }

 private:
  CsvCell comma_;
  CsvCell point_;
  bool never_groups_ = false;
};

std::vector<CsvColumn> named_columns(const CsvLayout& layout, const std::string& path) {
  std::vector<CsvColumn> columns;
  std::set<std::string> names;
  for (const std::string& heading : layout.headings) {
    columns.push_back({heading.empty() ? concat("column", columns.size() + 1) : heading});
    if (!names.insert(columns.back().name).second) {
      throw Error(path, ": two columns are named '", columns.back().name, "'. Rename one.");
    }
  }
  return columns;
}

std::vector<CsvColumn> read_columns(CsvLayout layout, bool keep_empty_rows, const std::string& path,
                                    Context& context) {
  std::vector<CsvColumn> columns = named_columns(layout, path);
  DecimalMarks marks;
  int total_line = 0;
  for (CsvRow row; layout.rows.next(row);) {
    context.stop_if_cancelled();
    if (row.cells.size() > columns.size()) {
      throw Error(path, ":", row.line, ": this row has ", row.cells.size(), " cells, but the ",
                  layout.has_header ? "header has " : "first rows have ", columns.size(),
                  ". Put quotes around text with commas, and write numbers like 1234.5.");
    }
    total_line = is_total_cell(row.cells[0]) ? row.line : 0;
    row.cells.resize(columns.size());
    for (std::size_t i = 0; i < columns.size(); ++i) {
      CsvColumn& column = columns[i];
      const std::string& cell = row.cells[i];
      const std::optional<double> value = number_in(cell, layout.separator);
      if (keep_empty_rows) column.numbers.insert(column.numbers.end(), row.empty_before, NAN);
      column.numbers.push_back(value.value_or(std::nan("")));
      if (value) {
        ++column.filled;
        if (layout.separator != ',') marks.see(cell, row.line);
      } else if (!is_missing(cell)) {
        if (column.words++ == 0) column.first_word = {row.line, cell};
        if (is_dressed_number(cell)) ++column.dressed;
      }
    }
  }
  if (total_line > 0) {
    throw Error(path, ":", total_line,
                ": the last row is a total, which would count as data. Delete or rename it.");
  }
  marks.check(layout.separator, path);
  return columns;
}

// Taken for text, such a column would drop out of the result unnoticed.
void refuse_slips(std::span<const CsvColumn> columns, const std::string& path) {
  for (const CsvColumn& column : columns) {
    if (!column.is_text() || column.filled + column.dressed < column.words - column.dressed)
      continue;
    throw Error(path, ":", column.first_word.line, ": column '", column.name,
                "' holds numbers, but '", column.first_word.text,
                "' is not one. Write numbers like 1234.5, and leave a missing one blank.");
  }
}

// Without the apostrophe that keeps a spreadsheet from running it.
std::string unguarded(const std::string& cell) {
  const bool guarded = cell.starts_with('\'') && cell.find_first_of("=+-@") == 1;
  return cell.substr(guarded ? 1 : 0);
}

Value as_table(std::vector<CsvColumn> columns, CsvReader rows, const std::string& path) {
  refuse_slips(std::span(columns).subspan(1), path);  // The first may hold names of any kind.
  std::vector<std::vector<Value>> texts(columns.size());
  const bool has_text = std::ranges::any_of(columns, &CsvColumn::is_text);
  for (CsvRow row; has_text && rows.next(row);) {
    row.cells.resize(columns.size());
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (!columns[i].is_text()) continue;
      require_utf8(row.cells[i], path, row.line);
      texts[i].insert(texts[i].end(), row.empty_before, Value::of_text(""));
      texts[i].push_back(Value::of_text(unguarded(row.cells[i])));
    }
  }
  std::vector<Value::Named> named;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    named.push_back({columns[i].name, columns[i].is_text()
                                          ? Value::list(std::move(texts[i]))
                                          : Array::of(std::move(columns[i].numbers)).value()});
  }
  return Table(std::move(named)).value();
}

Value as_samples(std::vector<CsvColumn> columns, const CsvLayout& layout, const std::string& type,
                 const std::string& path, Context& context) {
  // pandas and R save the rows' numbers in a first column without a name.
  if (layout.has_header && layout.headings[0].empty()) columns.erase(columns.begin());
  refuse_slips(columns, path);
  std::erase_if(columns,
                [](const CsvColumn& column) { return column.is_text() || column.filled == 0; });
  if (columns.empty()) throw Error(path, " has no column of numbers.");
  const Index count = std::ssize(columns[0].numbers);
  const Index channels = std::ssize(columns);
  Array samples = context.allocate(KERF_FLOAT64, {channels, count});
  for (Index c = 0; c < channels; ++c)
    std::ranges::copy(columns[c].numbers, samples.data<double>() + c * count);
  return as_wanted(samples, {type, {"cx"}}, path, context);
}

}  // namespace

Value decode_csv(std::string_view contents, const std::string& type, const std::string& path,
                 Context& context) {
  const std::string text = csv_text(std::string(contents), path);
  const CsvLayout layout = csv_layout(text, path);
  // A table's rows may be known by their numbers alone.
  const bool is_table = type == Table::type.name || type == "any";
  std::vector<CsvColumn> columns = read_columns(layout, is_table, path, context);
  if (is_table) return as_table(std::move(columns), layout.rows, path);
  return as_samples(std::move(columns), layout, type, path, context);
}

}  // namespace kerf::basic
