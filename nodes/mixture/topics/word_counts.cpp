#include "nodes/mixture/topics/word_counts.h"

#include "nodes/clustering/labelling.h"
#include "nodes/mixture/look_up.h"

namespace kerf::mixture {

Array count_words(std::span<const Labels> vocabularies, const Labels& regions, Context& context) {
  const Grid& grid = regions.grid();
  const Index kinds = std::ssize(vocabularies);
  const Index rows = std::max<Index>(clustering::Labelling(regions).count(context) - 1, 0);
  Index columns = 1;
  for (const Labels& words : vocabularies) {
    require_same_shape(words.grid(), "words", grid, "regions");
    columns = std::max(columns, kinds * clustering::Labelling(words).count(context));
  }
  if (rows > (Index{1} << 30) / columns) {
    throw Error("there are ", rows, " regions and ", columns, " words. Number both without gaps.");
  }
  Array counts = context.allocate(KERF_INT32, {rows, columns});
  auto* cells = counts.data<std::int32_t>();
  std::fill_n(cells, rows * columns, 0);
  for (Index row = 0; row < grid.rows(); ++row) {
    if (row % 256 == 0) context.stop_if_cancelled();
    const std::int32_t* region = regions.row(row);
    for (Index kind = 0; kind < kinds; ++kind) {
      const std::int32_t* word = vocabularies[kind].row(row);
      for (Index x = 0, width = grid.width(); x < width; ++x) {
        if (region[x] > 0 && word[x] >= 0)
          ++cells[(region[x] - 1) * columns + word[x] * kinds + kind];
      }
    }
  }
  return counts;
}

Labels label_regions(const Labels& regions, const Array& shares, Context& context) {
  const Index count = clustering::Labelling(regions).count(context) - 1;
  if (shares.rank() != 2 || shares.shape()[0] < count || shares.shape()[1] == 0) {
    throw Error("'shares' has the shape ", shares.shape_text(), ", but needs a row for each of ",
                count, " regions and a column for each label.");
  }
  const std::vector<float> cells = shares.to_vector<float>();
  const auto columns = static_cast<std::int32_t>(shares.shape()[1]);
  std::vector<std::int32_t> labels;
  for (auto row = cells.begin(); row != cells.end(); row += columns) {
    labels.push_back(static_cast<std::int32_t>(std::max_element(row, row + columns) - row));
  }
  return look_up<Labels>(regions, labels, 1, columns, context);
}

}  // namespace kerf::mixture
