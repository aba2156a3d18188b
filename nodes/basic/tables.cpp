#include "nodes/basic/tables.h"

#include "nodes/basic/operations.h"

namespace kerf::basic {
namespace {

std::vector<Index> matching_rows(const Value& cells, Index rows, std::string_view comparison,
                                 const Value& value) {
  std::vector<Index> matching;
  const bool texts = cells.is(KERF_LIST);
  std::vector<double> numbers = texts ? std::vector<double>() : Array(cells).to_vector<double>();
  double limit = texts ? 0 : number(value);
  if (!texts && Array(cells).dtype() == KERF_FLOAT32) limit = static_cast<float>(limit);
  with_comparison(comparison, [&](auto holds) {
    for (Index row = 0; row < rows; ++row) {
      if (texts ? holds(cells.at(row).text(), value.text()) : holds(numbers[row], limit)) {
        matching.push_back(row);
      }
    }
  });
  return matching;
}

Value pick(const Value& cells, const std::vector<Index>& rows) {
  if (cells.is(KERF_LIST)) {
    std::vector<Value> picked;
    picked.reserve(rows.size());
    for (const Index row : rows) picked.push_back(cells.at(row));
    return Value::list(std::move(picked));
  }
  const Array column(cells);
  const Index size = size_of(column.dtype());
  std::vector<std::byte> picked;
  for (const Index row : rows) {
    const std::byte* cell = column.run(row, column.rank());
    picked.insert(picked.end(), cell, cell + size);
  }
  void* data = picked.data();
  return Array::view(std::move(picked), data, column.dtype(), {std::ssize(rows)}, {size}).value();
}

}  // namespace

Value named_part(const Value& record, const std::string& name, std::string_view noun) {
  if (Value part = record.find(name.c_str())) return part;
  std::string names;
  for (std::size_t i = 0; record.is(KERF_RECORD) && i < record.size(); ++i) {
    names += concat(i > 0 ? ", " : "", record.name_at(i));
  }
  throw Error("this ", record.type(), " has no ", noun, " '", name, "'. It has ",
              names.empty() ? "none" : names, ".");
}

Table rows_where(const Table& table, const std::string& column, std::string_view comparison,
                 const Value& value) {
  const Value cells = named_part(table.value(), column, "column");
  if (cells.is(KERF_LIST) != value.is(KERF_TEXT)) {
    throw Error("column '", column, "' holds ", cells.is(KERF_LIST) ? "text" : "numbers",
                ", so it cannot be compared with a value of type ", value.type(), ".");
  }
  const std::vector<Index> rows = matching_rows(cells, table.rows(), comparison, value);
  std::vector<Value::Named> columns;
  for (std::size_t i = 0; i < table.columns(); ++i) {
    columns.push_back({std::string(table.name(i)), pick(table.column(i), rows)});
  }
  return Table(std::move(columns));
}

}  // namespace kerf::basic
