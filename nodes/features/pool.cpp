#include "nodes/features/pool.h"

#include <kerf/random.h>

#include <algorithm>

namespace kerf::features {

Pool::Pool(std::span<const Grid> grids, const Mask* mask, Index most)
    : grids_(grids.begin(), grids.end()), mask_(mask) {
  Index under_mask = 0;
  for (Index row = 0; mask != nullptr && row < mask->grid().rows(); ++row) {
    under_mask += std::count(mask->row(row), mask->row(row) + mask->grid().width(), true);
  }
  for (const Grid& grid : grids) {
    if (mask != nullptr) require_same_shape(mask->grid(), "mask", grid, "images");
    total_ += mask != nullptr ? under_mask : grid.size();
  }
  rows_ = std::min(total_, most);
}

// Which of all the samples goes into that row of the table.
Index Pool::pick(Index row) const {
  if (rows_ == total_) return row;
  const auto start = [&](Index i) { return total_ / rows_ * i + total_ % rows_ * i / rows_; };
  return start(row) + Random(row).below(start(row + 1) - start(row));
}

void Pool::add(const Features& features, Context& context) {
  if (!table_)
    table_.emplace(Grid::table(rows_), features.channels(), context).recipe = features.recipe;
  Features& table = *table_;
  const Grid& grid = features.grid();
  if (!grid.same_shape(grids_.at(added_++))) {
    throw Error("features that were resampled cannot be pooled.");
  }
  if (features.channels() != table.channels()) {
    throw Error(grid.name("one image"), " has ", features.channels(),
                " features, but the first has ", table.channels(),
                ". Pictures and volumes do not mix.");
  }
  std::vector<Index> columns;
  Index next = filled_ < rows_ ? pick(filled_) : total_;
  for (Index row = 0; row < grid.rows(); ++row) {
    context.stop_if_cancelled();
    columns.clear();
    for (Index x = 0; x < grid.width(); ++x) {
      const Index unwanted = mask_ == nullptr ? std::min(next - seen_, grid.width() - 1 - x) : 0;
      x += unwanted;
      seen_ += unwanted;
      if ((mask_ != nullptr && !mask_->row(row)[x]) || seen_++ != next) continue;
      columns.push_back(x);
      next = filled_ + std::ssize(columns) < rows_ ? pick(filled_ + std::ssize(columns)) : total_;
    }
    for (int c = 0; c < table.channels(); ++c) {
      std::transform(columns.begin(), columns.end(), table.row(0, c) + filled_,
                     [from = features.row(row, c)](Index x) { return from[x]; });
    }
    filled_ += std::ssize(columns);
  }
}

const Features& Pool::table() const {
  if (!table_) throw Error("there is nothing to pool.");
  return *table_;
}

}  // namespace kerf::features
