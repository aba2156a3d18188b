#include "nodes/regions/borders.h"

#include <numeric>

#include "nodes/features/spacing.h"

namespace kerf::regions {
namespace {

struct PairOfParts {
  std::int32_t a;
  std::int32_t b;
  float length;
};

// Adds up the lengths of pairs in a cache, so that each comes out once or a few times.
class PairTally {
 public:
  void add(std::int32_t a, std::int32_t b, float length) {
    const std::int32_t low = std::min(a, b);
    const std::int32_t high = std::max(a, b);
    const std::uint32_t hash = (low * 0x85EBCA6BU + high) * 0x9E3779B1U;
    PairOfParts& slot = cache_[hash >> (32 - bits)];
    if (((slot.a ^ low) | (slot.b ^ high)) != 0) keep(std::exchange(slot, {low, high, 0}));
    slot.length += length;
  }

  std::vector<PairOfParts> finish() {
    for (const PairOfParts& pair : cache_) keep(pair);
    return std::move(pairs_);
  }

 private:
  static constexpr int bits = 11;

  void keep(PairOfParts pair) {
    if (pair.a != 0 && pair.a != pair.b) pairs_.push_back(pair);
  }

  std::array<PairOfParts, 1 << bits> cache_{};
  std::vector<PairOfParts> pairs_;
};

std::vector<PairOfParts> pairs_in_rows(const Parts& parts, Index begin, Index end) {
  const Runs& runs = parts.runs;
  const std::int32_t* part = parts.of_run.data();
  const Index height = runs.grid().height();
  const auto [side_x, side_y, side_z] = features::relative_spacing(runs.grid());
  PairTally tally;
  // Half of all contacts are within a part, unpredictably, so they are dropped without a branch.
  std::vector<PairOfParts> found(runs.grid().width() + 1);
  const auto across = [&](Index row, Index other, float face) {
    PairOfParts* next = found.data();
    runs.contacts<false>(row, other, [&](std::int32_t a, std::int32_t b, std::int32_t length) {
      const PairOfParts pair{part[a], part[b], face * length};
      *next = pair;
      next += int{pair.a != pair.b};
    });
    for (const PairOfParts& pair : std::span(found.data(), next)) {
      tally.add(pair.a, pair.b, pair.length);
    }
  };
  const auto face_x = static_cast<float>(side_y * side_z);
  for (Index row = begin; row < end; ++row) {
    for (std::int32_t run = runs.first(row) + 1, stop = runs.first(row + 1); run < stop; ++run) {
      tally.add(part[run - 1], part[run], face_x);
    }
    if (row % height > 0) across(row, row - 1, side_x * side_z);
    if (row >= height) across(row, row - height, side_x * side_y);
  }
  return tally.finish();
}

}  // namespace

Borders::Borders(const Parts& parts, Context& context) : first_(parts.count + 3, context) {
  const Grid& grid = parts.runs.grid();
  const Index grain = 8 * Context::row_grain(grid);
  std::vector<std::vector<PairOfParts>> found(grid.rows() / grain + 1);
  context.parallel_for(grid.rows(), grain, [&](Index begin, Index end) {
    found[begin / grain] = pairs_in_rows(parts, begin, end);
  });

  // A counting sort, whose cursors end as the starts of the parts after them.
  std::fill(first_.begin(), first_.end(), 0);
  for (const auto& pairs : found) {
    for (const PairOfParts& pair : pairs) {
      ++first_[pair.a + 2];
      ++first_[pair.b + 2];
    }
  }
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  pieces_ = Buffer<Piece>(first_[parts.count + 2], context);
  for (const auto& pairs : found) {
    for (const auto [a, b, length] : pairs) {
      pieces_[first_[a + 1]++] = {b, length};
      pieces_[first_[b + 1]++] = {a, length};
    }
  }
}

}  // namespace kerf::regions
