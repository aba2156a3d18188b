#include "runner/batch/manifest.h"

#include <kerf/box_fields.h>
#include <kerf/csv.h>
#include <kerf/text_encoding.h>

#include <algorithm>

#include "runner/batch/file_set.h"
#include "runner/files/disk.h"
#include "runner/pipeline/planner.h"
#include "runner/plugins/literal.h"
#include "runner/values/given.h"

namespace kerf {
namespace {

constexpr std::size_t most_bytes = std::size_t{1} << 30;
constexpr int most_title_lines = 20;

// The input that a column's heading names, as the pipeline spells it, or nothing.
std::string input_named(const std::string& heading, const Signature& target) {
  for (const Port& port : target.inputs) {
    if (lowercase(port.name) == lowercase(heading)) return port.name;
  }
  if (lowercase(heading) == "bbox") return input_named("box", target);
  try {
    input_port(target, heading);  // That of an inner node.
    return heading;
  } catch (const Mistake&) {
    return {};
  }
}

// Four columns stand for the input `box`, unless it is given otherwise or they are inputs.
std::optional<BoxFields> box_columns(const Words& headings, const Signature& target,
                                     const std::vector<Setting>& shared) {
  const Port* box = find_named(target.inputs, "box");
  if (box == nullptr || !box->type.is_a("box") || find_named(shared, "box") != nullptr) return {};
  Words others;
  for (const std::string& heading : headings) {
    const std::string input = input_named(heading, target);
    if (input == "box") return {};
    others.push_back(input.empty() ? heading : "");
  }
  return find_box_fields(others);
}

struct Sheet {
  CsvReader rows;  // From the header on.
  char separator;
};

// The first line that names an input. Failing that, the first that nearly does: a title may, too.
Sheet find_header(std::string_view text, const std::string& file, const Signature& target) {
  const auto is_input = [&](const std::string& cell) { return !input_named(cell, target).empty(); };
  const auto is_near = [&](const std::string& cell) {
    return !near_miss(cell, names_of(target.inputs)).empty();
  };
  std::optional<Sheet> misspelt;
  std::string_view rest = text;
  for (int line = 1; line <= most_title_lines && !rest.empty(); ++line) {
    const std::string_view header = rest.substr(0, rest.find_first_of("\r\n"));
    const auto count_in_header = [&](char c) { return std::ranges::count(header, c); };
    const char separator = std::ranges::max(std::array{',', ';', '\t'}, {}, count_in_header);
    Words cells = split(header, concat(separator));
    for (std::string& cell : cells) cell = trim(join(split(cell, "\""), ""));
    Sheet sheet{CsvReader(rest, separator, file, line), separator};
    if (std::ranges::any_of(cells, is_input) || box_columns(cells, target, {})) return sheet;
    if (!misspelt && std::ranges::any_of(cells, is_near)) misspelt = sheet;
    rest.remove_prefix(header.size());
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest.size()));
  }
  if (misspelt) return *misspelt;
  throw Mistake(file, ": it has no header that names an input of ", target.name, ", which are ",
                join(names_of(target.inputs), ", "), ".");
}

// For each column, its input or nothing.
Words read_header(const CsvRow& header, const std::string& file, const Signature& target,
                  const std::vector<Setting>& shared, const std::optional<BoxFields>& box,
                  ItemList& list) {
  Mistakes mistakes;
  const Place place{file, header.line};
  Words inputs;
  for (const std::string& heading : header.cells) inputs.push_back(input_named(heading, target));
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const std::string& heading = header.cells[i];
    const std::string meant = near_miss(heading, names_of(target.inputs));
    const bool repeated =
        inputs[i].empty()
            ? !heading.empty() && std::ranges::count(list.fields, lowercase(heading)) > 0
            : std::ranges::count(std::span(inputs).first(i), inputs[i]) > 0;
    list.fields.push_back(lowercase(heading));
    if (repeated && (inputs[i].empty() || input_port(target, inputs[i]).type.lists == 0)) {
      mistakes.add(place, "column '", heading, "' is there twice.");
    } else if (!inputs[i].empty() && find_named(shared, inputs[i]) != nullptr) {
      mistakes.add(place, "input '", inputs[i],
                   "' is given twice: as a column, and on the command line.");
    } else if (box && std::ranges::count(box->at, i) > 0) {
      continue;
    } else if (inputs[i].empty() && !meant.empty()) {
      mistakes.add(place, "column '", heading, "' is not an input of ", target.name,
                   ". Did you mean '", meant, "'? If not, give it a less similar name.");
    } else if (inputs[i].empty() && !heading.empty()) {
      list.unused.push_back(heading);
    }
  }
  mistakes.throw_if_any();
  for (const Port& port : target.inputs) {
    const bool is_given = std::ranges::count(inputs, port.name) > 0 ||
                          find_named(shared, port.name) != nullptr || (box && port.name == "box");
    if (is_given || !port.required() || list.unused.empty()) continue;
    throw Error(place.prefix(), target.name, " is missing its input '", port.name,
                "'. The columns that name no input are ", join(list.unused, ", "),
                ". Rename one to '", port.name, "', or add ", port.name, "=...");
  }
  return inputs;
}

// Spreadsheets put semicolons between the cells where a comma is the decimal mark. A point may then
// group thousands.
class DecimalCommas {
 public:
  void convert(Setting& setting, ValueType type, const Place& place) {
    if (!(type.is_a("float") || (type.is_a("box") && is_spaced(setting.text))) ||
        names_file(setting.text, *type.element)) {
      return;
    }
    if (with_point_.empty() && setting.text.find('.') != std::string::npos) {
      with_point_ = concat(place.prefix(), "the point in ", setting.text);
    }
    has_commas_ |= setting.text.find(',') != std::string::npos;
    std::ranges::replace(setting.text, ',', '.');
    if (has_commas_ && !with_point_.empty()) {
      throw Error(with_point_, " may be a decimal mark or group thousands, since other numbers ",
                  "have commas. Write them all alike.");
    }
  }

 private:
  // As in "10,5 20 30 40", but not in "10, 20, 30, 40".
  static bool is_spaced(const std::string& box) {
    return split(box, " ").size() >= 4 && box.find(", ") == std::string::npos;
  }

  bool has_commas_ = false;
  std::string with_point_;
};

// An item may have the id "total" too, but it names a file.
bool is_row_of_totals(const CsvRow& row, const Path& folder) {
  const auto is_file = [&](const std::string& cell) {
    const std::string extension = extension_of(cell);
    std::error_code unreadable;
    return (extension.size() > 1 && is_name(extension.substr(1))) ||
           (!cell.empty() && exists(folder / cell, unreadable));
  };
  return is_total_cell(*std::ranges::find_if_not(row.cells, &std::string::empty)) &&
         std::ranges::none_of(row.cells, is_file);
}

// The name of a file on the disk need not be UTF-8.
void settle_path(Setting& setting, const Place& place) {
  std::ranges::replace(setting.text, '\\', '/');
  try {
    require_utf8(setting.text, place.file, place.line);
  } catch (const Error&) {
    if (std::error_code unreadable; !exists(setting.folder / setting.text, unreadable)) throw;
  }
}

std::string joined_cells(const CsvRow& row, const BoxFields& box) {
  std::string text;
  for (const std::size_t i : box.at) text += row.cells[i] + " ";
  return std::string(trim(text));
}

// From left, top, right and bottom. What is not a box stays, to be refused as any other.
std::string box_between_corners(const std::string& text) try {
  const Value corners = parse_literal(text, builtin_type("box"));
  const std::vector<double> at = Array(corners["bounds"]).to_vector<double>();
  const std::ptrdiff_t percents = std::ranges::count(text, '%');
  if (at.size() != 4 || percents % 4 != 0) return "corners " + text;
  const char* unit = percents > 0 ? "% " : " ";
  return concat(at[0], unit, at[1], unit, at[2] - at[0], unit, at[3] - at[1], unit);
} catch (const Error&) {
  return text;
}

void add_box(const CsvRow& row, const BoxFields& box, const Path& folder, DecimalCommas* decimals,
             Item& item) {
  Setting setting{"box", joined_cells(row, box), folder};
  if (decimals != nullptr) decimals->convert(setting, {&builtin_type("box")}, item.origin);
  if (box.corners) setting.text = box_between_corners(setting.text);
  if (!setting.text.empty()) item.settings.push_back(setting);
}

}  // namespace

ItemList read_manifest(const Path& file, const Signature& target,
                       const std::vector<Setting>& shared) try {
  const std::string name = file == "-" ? "standard input" : file.string();
  const std::string text =
      csv_text(file == "-" ? read_standard_input() : read_file(file, most_bytes), name);
  auto [rows, separator] = find_header(text, name, target);
  ItemList list;
  CsvRow row;
  rows.next(row);
  const std::optional<BoxFields> box = box_columns(row.cells, target, shared);
  const Words inputs = read_header(row, name, target, shared, box, list);
  const Path folder = file.parent_path();
  DecimalCommas decimals;
  CsvRow below;
  for (bool has_more = rows.next(below); has_more;) {
    std::swap(row, below);
    has_more = rows.next(below);
    if (!has_more && is_row_of_totals(row, folder)) break;
    Item item{0, {name, row.line}};
    if (row.cells.size() > inputs.size()) {
      throw Error(
          item.origin.prefix(), "this row has ", row.cells.size(), " cells, but the header has ",
          inputs.size(),
          ". Put quotes around a value with commas, or write a box with spaces: 10 20 30 40.");
    }
    row.cells.resize(inputs.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      item.fields[list.fields[i]] = row.cells[i];
      if (inputs[i].empty() || row.cells[i].empty()) continue;
      Setting& setting = item.settings.emplace_back(Setting{inputs[i], row.cells[i], folder});
      const ValueType type = input_port(target, inputs[i]).type;
      if (names_file(setting.text, *type.element)) settle_path(setting, item.origin);
      if (separator == ';') decimals.convert(setting, type, item.origin);
    }
    if (box) add_box(row, *box, folder, separator == ';' ? &decimals : nullptr, item);
    list.add(item);
  }
  if (list.empty()) throw Error(name, ": it has a header, but no rows.");
  return list;
} catch (const Error& error) {
  throw Mistake(error.what());
}

}  // namespace kerf
