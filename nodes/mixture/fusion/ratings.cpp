#include "nodes/mixture/fusion/ratings.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "nodes/mixture/fusion/cells.h"

namespace kerf::mixture {
namespace {

constexpr Index max_categories = 1000;

using Columns = std::vector<Cells>;
using FilledRows = std::vector<Index>;

// A rating as the table has it.
struct Entry {
  Index item;
  Index rater;
  const Cells* column;
  Index row;

  const std::string& text() const { return (*column)[row]; }
};

class Numbering {
 public:
  explicit Numbering(Names& names) : names_(names) {}

  Index of(const Cells& column, Index row) {
    if (column[row].empty()) throw Error(column.place(row), " is empty, but must be a name.");
    const auto [found, is_new] = numbers_.try_emplace(column[row], names_.size());
    if (is_new) names_.texts.push_back(column[row]);
    names_.are_numbers = names_.are_numbers && column.holds_numbers();
    return found->second;
  }

 private:
  Names& names_;
  std::unordered_map<std::string_view, Index> numbers_;
};

const Cells* find_column(const Columns& columns, const std::string& given,
                         std::initializer_list<std::string_view> usual) {
  std::string names;
  for (const Cells& column : columns) {
    if (given.empty() ? column.is_called(usual) : column.name() == given) return &column;
    names += concat(names.empty() ? "" : ", ", column.name());
  }
  if (given.empty()) return nullptr;
  throw Error("the table has no column '", given, "'. It has ", names, ".");
}

// An empty row is an unrated item where items go by their rows' numbers, and otherwise a spacer.
FilledRows filled_rows(const Columns& columns, Index count) {
  FilledRows rows;
  for (Index row = 0; row < count; ++row) {
    const auto is_filled = [row](const Cells& column) { return !column[row].empty(); };
    if (std::ranges::any_of(columns, is_filled)) rows.push_back(row);
  }
  return rows;
}

// Whether the first column has no gap, no repeat, and what the others do not: other words, or
// whole numbers that ascend beyond theirs.
bool starts_with_names(const Columns& columns, const FilledRows& rows) {
  const Cells& first = columns[0];
  if (first.is_called({""})) return true;
  std::unordered_set<std::string_view> own;
  for (const Index row : rows) {
    if (first[row].empty() || !own.insert(first[row]).second) return false;
  }
  std::optional<Index> last;
  for (const Index row : rows) {
    if (!first.holds_numbers()) break;
    const std::optional<Index> number = parsed<Index>(first[row]);
    if (!number || number < last) return false;
    last = number;
  }
  double highest = -std::numeric_limits<double>::infinity();
  for (const Cells& column : std::span(columns).subspan(1)) {
    for (const Index row : rows) {
      own.erase(column[row]);
      highest = std::max(highest, parsed<double>(column[row]).value_or(highest));
    }
  }
  return columns.size() > 1 && (last ? *last > highest : 2 * own.size() > rows.size());
}

// Whether three columns are item, rater and rating, whatever their names: in the first two, values
// recur but their pairs never do. Two raters of many items would sooner or later repeat a pair.
bool is_list_of_triples(const Columns& columns, const FilledRows& rows) {
  if (columns.size() != 3 || rows.size() < 12) return false;
  std::unordered_set<std::string_view> items;
  std::unordered_set<std::string_view> raters;
  std::unordered_set<std::string> pairs;
  for (const Index row : rows) {
    const std::string& item = columns[0][row];
    const std::string& rater = columns[1][row];
    if (item.empty() || rater.empty() || !pairs.insert(concat(item, '\n', rater)).second)
      return false;
    items.insert(item);
    raters.insert(rater);
  }
  return 2 * std::max(items.size(), raters.size()) <= rows.size();
}

std::vector<Entry> long_entries(const Cells& items, const Cells& raters, const Cells& answers,
                                const FilledRows& rows, Ratings& ratings) {
  Numbering item(ratings.items);
  Numbering rater(ratings.raters);
  std::vector<Entry> entries;
  for (const Index row : rows) {
    entries.push_back({item.of(items, row), rater.of(raters, row), &answers, row});
  }
  return entries;
}

std::vector<Entry> wide_entries(const Columns& columns, const Cells* items, const FilledRows& rows,
                                Index all_rows, Ratings& ratings) {
  Numbering item(ratings.items);
  std::vector<Index> item_of(all_rows);
  if (items == nullptr) {
    std::iota(item_of.begin(), item_of.end(), 0);
    for (const Index row : item_of) ratings.items.texts.push_back(concat(row));
  }
  for (Index i = 0; items != nullptr && i < std::ssize(rows); ++i) {
    const Index row = rows[i];
    item_of[row] = item.of(*items, row);
    if (item_of[row] != i) {
      throw Error(items->place(row), " repeats the item '", (*items)[row],
                  "'. If each row is one rating, name the columns with item=, rater= and rating=.");
    }
  }
  std::vector<Entry> entries;
  ratings.raters.are_numbers = false;
  for (const Cells& column : columns) {
    if (&column == items) continue;
    for (const Index row : rows) {
      entries.push_back({item_of[row], ratings.raters.size(), &column, row});
    }
    ratings.raters.texts.push_back(column.name());
  }
  return entries;
}

// A word among numbers is more likely a slip than a category, so it leaves the scale numeric.
Scale likely_scale(std::span<const Entry> entries) {
  std::unordered_set<std::string_view> some;
  Index numbers = 0;
  for (const Entry& entry : entries) {
    numbers += parsed<double>(entry.text()) ? 1 : 0;
    if (some.size() < 3) some.insert(entry.text());
  }
  return some.size() > 2 && 2 * numbers > std::ssize(entries) ? Scale::numbers : Scale::categories;
}

double number_in(const Entry& entry) {
  const std::optional<double> number = parsed<double>(entry.text());
  if (number && std::abs(*number) < 1e100) return *number;
  throw Error(entry.column->place(entry.row), " is '", entry.text(),
              "', which is no rating on a numeric scale. Correct it, or give scale=categories.");
}

}  // namespace

Value Names::column() const {
  std::vector<Value> words;
  std::vector<Index> wholes;
  std::vector<double> numbers;
  for (const std::string& text : texts) {
    if (!are_numbers) words.push_back(Value::of_text(text));
    if (const std::optional<Index> whole = parsed<Index>(text)) wholes.push_back(*whole);
    numbers.push_back(parsed<double>(text).value_or(std::numeric_limits<double>::quiet_NaN()));
  }
  if (!are_numbers) return Value::list(std::move(words));
  return (wholes.size() == texts.size() ? Array::of(wholes) : Array::of(numbers)).value();
}

Ratings ratings_in(const Table& table, const RatingColumns& names, Scale scale) {
  Columns columns;
  for (std::size_t i = 0; i < table.columns(); ++i) columns.emplace_back(table, i);
  const Cells* items = find_column(
      columns, names.item, {"item", "id", "item_id", "name", "image", "task", "subject", "file"});
  const Cells* raters =
      find_column(columns, names.rater, {"rater", "rater_id", "annotator", "worker", "judge"});
  const Cells* answers =
      find_column(columns, names.rating, {"rating", "score", "label", "answer", "value"});

  const FilledRows rows = filled_rows(columns, table.rows());
  Ratings ratings;
  std::vector<Entry> entries;
  if (raters != nullptr || !names.rating.empty()) {
    if (items == nullptr || raters == nullptr || answers == nullptr) {
      throw Error("a table with a row for each rating needs the columns item, rater and rating. ",
                  "If yours have other names, give them as item=, rater= and rating=.");
    }
    entries = long_entries(*items, *raters, *answers, rows, ratings);
  } else if ((items == nullptr || items == columns.data()) && is_list_of_triples(columns, rows)) {
    entries = long_entries(columns[0], columns[1], columns[2], rows, ratings);
  } else if (!rows.empty()) {
    if (items == nullptr && starts_with_names(columns, rows)) items = columns.data();
    entries = wide_entries(columns, items, rows, table.rows(), ratings);
  }
  std::erase_if(entries, [](const Entry& entry) { return entry.text().empty(); });
  if (entries.empty()) throw Error("the table holds no rating.");

  if (scale == Scale::automatic) scale = likely_scale(entries);
  Numbering category(ratings.categories);
  for (const Entry& entry : entries) {
    const double value = scale == Scale::numbers
                             ? number_in(entry)
                             : static_cast<double>(category.of(*entry.column, entry.row));
    ratings.all.push_back({entry.item, entry.rater, value});
  }
  if (ratings.categories.size() > max_categories) {
    throw Error("the ratings fall into ", ratings.categories.size(),
                " categories, but the most is ", max_categories,
                ". If a column holds the items' names, give it as item=.");
  }
  return ratings;
}

}  // namespace kerf::mixture
