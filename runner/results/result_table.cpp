#include "runner/results/result_table.h"

#include <kerf/csv.h>
#include <kerf/geometry.h>
#include <kerf/table.h>

#include <algorithm>
#include <charconv>

#include "runner/batch/collected_files.h"
#include "runner/files/disk.h"
#include "runner/pipeline/planner.h"
#include "runner/plugins/literal.h"
#include "runner/results/item_labels.h"
#include "runner/values/formats.h"

namespace kerf {
namespace {

// A piece is CSV text: a line of the scalars, and then for each table a line with its number of
// rows, its header and its rows. An absent table has only an empty line.

using Cells = std::vector<std::string_view>;

// The cells of the first row as they stand, quotes and all.
Cells take_row(std::string_view& text) {
  Cells cells;
  bool quoted = false;
  for (std::size_t start = 0, at = 0; at < text.size(); ++at) {
    quoted ^= text[at] == '"';
    if (quoted || (text[at] != ',' && text[at] != '\n')) continue;
    cells.push_back(text.substr(start, at - start));
    start = at + 1;
    if (text[at] == ',') continue;
    text.remove_prefix(start);
    break;
  }
  return cells;
}

struct TableCells {
  Cells header;
  std::vector<Cells> rows;
};

TableCells take_table(std::string_view& text) {
  const Cells count = take_row(text);
  if (count.empty() || count[0].empty()) return {};
  TableCells table{take_row(text), std::vector<Cells>(std::stoul(std::string(count[0])))};
  for (Cells& row : table.rows) row = take_row(text);
  return table;
}

// A cell of a manifest has no type: -3 is a number, and -3+A1 is text.
std::string typed_cell(std::string_view text) {
  const std::string_view digits =
      text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
  double number = 0;
  const char* end = digits.data() + digits.size();
  const bool is_number = digits.find_first_of(".0123456789") == 0 &&
                         std::from_chars(digits.data(), end, number).ptr == end;
  return is_number || text.empty() ? std::string(text) : csv_text_cell(text);
}

bool is_scalar(ValueType type) {
  return type.is_a("float") || type.is_a("bool") || type.is_a("text") || type.is_a("box");
}

std::string scalar_cell(const Value& value, Library& library) {
  if (!value) return {};
  if (value.type() == "box") {
    HostCall call;
    Context context(call);
    return csv_text_cell(Box::from(value, context).text());
  }
  if (value.is(KERF_TEXT)) return csv_text_cell(value.text());
  return is_scalar(ValueType::of(value)) ? literal_text(value)
                                         : typed_cell(printed_value(value, library));
}

}  // namespace

ResultTable::ResultTable(Path file, const Signature& target, const Words& printed,
                         const ItemSource& items, Library& library)
    : file_(std::move(file)), library_(library), labels_(label_names(items)), spool_(file_) {
  const auto hold = [&](const std::string& name, ValueType type) {
    Words& kind = type.is_a("table") ? tables_ : scalars_;
    if (std::ranges::count(kind, name) == 0) kind.push_back(name);
  };
  for (const Port& port : target.outputs) {
    if (is_scalar(port.type) || port.type.is_a("table")) hold(port.name, port.type);
  }
  for (const std::string& name : printed) hold(name, output_type(target, name));
  if (scalars_.empty() && tables_.empty()) {
    throw Mistake("--csv: ", target.name, " has no output that is a number, a text or a table. ",
                  "To give another a column, add -o NAME.");
  }
  headings_.resize(tables_.size());
}

Words ResultTable::outputs() const {
  Words names = scalars_;
  names.insert(names.end(), tables_.begin(), tables_.end());
  return names;
}

std::string ResultTable::piece(const Material& material) const {
  Words cells;
  for (std::size_t i = 0; i < scalars_.size(); ++i)
    cells.push_back(scalar_cell(material.outputs[i], library_));
  std::string text = join(cells, ",") + "\n";
  for (const Value& table : std::span(material.outputs).subspan(scalars_.size())) {
    text += table.size() == 0 ? "\n"
                              : concat(Table(table).rows(), "\n",
                                       encode_value(table, "table.csv", library_).text());
  }
  return text;
}

// A record is a line with the cells before the scalars, one with the error, and the piece.
void ResultTable::add(const Item& item, const Outcome& outcome, std::string_view piece) {
  std::string record = concat(item.number);
  for (const std::string& name : labels_) record += "," + typed_cell(label_of(item, name));
  record += outcome.status == Outcome::Status::ok ? ",ok\n" : ",failed\n";
  spool_.add(concat(record, typed_cell(outcome.error), "\n", piece));
  take_row(piece);
  for (Words& headings : headings_) {
    for (const std::string_view heading : take_table(piece).header) {
      if (std::ranges::count(headings, heading) == 0) headings.emplace_back(heading);
    }
  }
}

// Of two columns with one name, the later or the input says where it is from.
std::string ResultTable::header() const {
  const Words own{"item", "status", "error"};
  Words taken = own;
  Words outputs;
  const auto distinct = [&](std::string cell, const std::string& source, bool always) {
    if (always || std::ranges::count(taken, cell) > 0)
      cell.insert(cell.starts_with('"') ? 1 : 0, source + ".");
    return taken.emplace_back(cell);
  };
  for (const std::string& name : scalars_)
    outputs.push_back(distinct(csv_text_cell(name), "output", false));
  for (std::size_t i = 0; i < tables_.size(); ++i) {
    for (const std::string& heading : headings_[i])
      outputs.push_back(distinct(heading, tables_[i], tables_.size() > 1));
  }
  Words cells{own[0]};
  for (const std::string& name : labels_)
    cells.push_back(distinct(csv_text_cell(name), "input", false));
  cells.push_back(own[1]);
  cells.insert(cells.end(), outputs.begin(), outputs.end());
  return concat(join(cells, ","), ",", own[2], "\n");
}

void ResultTable::append_rows(std::string_view record, std::string& text) const {
  std::string front;
  for (const std::string_view cell : take_row(record)) front.append(cell) += ',';
  const std::string_view error = take_row(record).at(0);
  Cells scalars = take_row(record);
  scalars.resize(scalars_.size());
  for (const std::string_view cell : scalars) front.append(cell) += ',';

  std::size_t width = 0;
  for (const Words& headings : headings_) width += headings.size();
  const auto append = [&](const Cells& cells) {
    text += front;
    for (const std::string_view cell : cells) text.append(cell) += ',';
    text.append(error) += '\n';
  };
  const std::size_t before = text.size();
  std::size_t first_column = 0;
  for (const Words& headings : headings_) {
    const TableCells table = take_table(record);
    std::vector<std::size_t> columns;
    for (const std::string_view heading : table.header)
      columns.push_back(first_column + (std::ranges::find(headings, heading) - headings.begin()));
    Cells cells(width);
    for (const Cells& row : table.rows) {
      for (std::size_t i = 0; i < columns.size(); ++i) cells[columns[i]] = row.at(i);
      append(cells);
    }
    first_column += headings.size();
  }
  if (text.size() == before) append(Cells(width));
}

void ResultTable::finish() {
  StagedFile file(file_);
  file.append(header());
  std::string text;
  for (std::size_t place = 0; place < spool_.end();) {
    append_rows(spool_.take(place), text);
    if (text.size() > 65536 || place == spool_.end()) file.append(std::exchange(text, {}));
  }
  disk().commit(file_, file);
}

}  // namespace kerf
