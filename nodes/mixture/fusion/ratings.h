// Ratings with gaps, from a table in either of its usual forms.
#pragma once

#include <kerf/table.h>

namespace kerf::mixture {

struct Rating {
  Index item;
  Index rater;
  double value;  // A number, or the index of a category.
};

// What the items, raters or categories are called, in order of first appearance.
struct Names {
  std::vector<std::string> texts;
  bool are_numbers = true;

  Index size() const { return std::ssize(texts); }
  // For a table: numbers if they came as numbers. An empty text stands for a gap.
  Value column() const;
};

struct Ratings {
  std::vector<Rating> all;
  Names items;
  Names raters;
  Names categories;  // None on a numeric scale.
};

enum class Scale : std::uint8_t { automatic, numbers, categories };

// Names of columns. Those left empty are looked for under their usual names.
struct RatingColumns {
  std::string item;
  std::string rater;
  std::string rating;
};

// A table with a column of raters, or of three columns that read as such, has a row for each
// rating. Any other has a row for each item and a column for each rater, beside an optional one of
// item names. Text, and numbers of only two values, are categories unless `scale` says otherwise.
Ratings ratings_in(const Table& table, const RatingColumns& names, Scale scale);

}  // namespace kerf::mixture
