// Finds the separator, the header and the first row of data in a CSV file.
#pragma once

#include <kerf/csv.h>

namespace kerf::basic {

struct CsvLayout {
  char separator;
  std::vector<std::string> headings;  // One for each column. They are empty if there is no header.
  bool has_header;
  CsvReader rows;  // Those of data.
};

CsvLayout csv_layout(std::string_view text, const std::string& path);

}  // namespace kerf::basic
