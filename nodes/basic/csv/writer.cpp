#include "nodes/basic/csv/writer.h"

#include <kerf/csv.h>
#include <kerf/field.h>

namespace kerf::basic {
namespace {

std::string cell_text(const Value& cells, Index row) {
  if (cells.is(KERF_LIST)) return csv_text_cell(cells.at(row).text());
  const Array column(cells);
  return visit_dtype(column.dtype(), [&](auto element) {
    std::memcpy(&element, column.run(row, column.rank()), sizeof(element));
    return concat(element);
  });
}

}  // namespace

Table tabulated(const Value& value) {
  if (value.type() == Table::type.name) return Table(value);
  const bool is_plain = value.is(KERF_ARRAY);
  if (is_plain && Array(value).rank() != 1 && Array(value).rank() != 2) {
    throw Error("CSV holds rows and columns, but this has the shape ", Array(value).shape_text(),
                ". Write .npy or .json.");
  }
  const Field field =
      is_plain ? Field(Grid::table(Array(value).shape()[0]), Array(value)) : Field(value);
  const Grid& grid = field.grid();
  if (grid.rank() != 1) {
    throw Error("CSV holds a table of samples, but this is ", grid.size_text(),
                ". Write .npy or an image file.");
  }
  const DType dtype = field.data().dtype();
  std::vector<Value::Named> columns;
  for (int c = 0; c < field.channels(); ++c) {
    // A view is never written to, and a mask's bytes are 0 and 1.
    void* first = const_cast<std::byte*>(field.row_bytes(0) + c * field.channel_stride());
    const Array cells = Array::view(value, first, dtype == KERF_BOOL ? KERF_UINT8 : dtype,
                                    {grid.width()}, {field.pixel_stride()});
    const char* only_name = is_plain ? "value" : is_floating(dtype) ? "channel0" : "label";
    columns.push_back({field.channels() == 1 ? only_name : concat("channel", c), cells.value()});
  }
  return Table(std::move(columns));
}

std::string encode_csv(const Table& table) {
  std::string csv;
  for (Index row = -1; row < table.rows(); ++row) {
    for (std::size_t i = 0; i < table.columns(); ++i) {
      if (i > 0) csv += ',';
      csv += row < 0 ? csv_text_cell(table.name(i)) : cell_text(table.column(i), row);
    }
    csv += '\n';
  }
  return csv;
}

}  // namespace kerf::basic
