#include "nodes/clustering/mean_shift/cells.h"

#include <kerf/random.h>

#include <bit>

#include "nodes/clustering/kmeans/nearest.h"
#include "nodes/clustering/labelling.h"
#include "nodes/clustering/sums.h"

namespace kerf::clustering {
namespace {

// Numbers the cubes as they appear. It knows them by a 64-bit hash alone, of which a few thousand
// collide once in 10^12 runs.
class Cubes {
 public:
  std::int32_t number(std::uint64_t hash) {
    Index slot = static_cast<Index>(hash >> 32) % slots;
    while (numbers_[slot] >= 0 && hashes_[slot] != hash) slot = (slot + 1) % slots;
    if (numbers_[slot] >= 0) return numbers_[slot];
    hashes_[slot] = hash;
    return numbers_[slot] = count_++;
  }

 private:
  static constexpr Index slots = 4 * most_cells;

  std::vector<std::uint64_t> hashes_ = std::vector<std::uint64_t>(slots);
  std::vector<std::int32_t> numbers_ = std::vector<std::int32_t>(slots, -1);
  std::int32_t count_ = 0;
};

// Returns false if there are too many.
bool label_cubes(const Features& samples, double width, Labels& labels, Context& context) {
  constexpr double rounder = 0x1.8p52;  // Adding it leaves the nearest integer in the low bits.
  const double per_width = 1 / width;
  const Strips strips(samples.grid());
  Cubes cubes;
  for (Index i = 0; i < strips.size(); ++i) {
    context.stop_if_cancelled();
    const Strip strip = strips[i];
    std::array<std::uint64_t, Strip::max_size> hashes{};
    for (int c = 0; c < samples.channels(); ++c) {
      const float* values = strip.of(samples, c);
      const std::uint64_t factor = Random(c).bits() | 1;
      for (Index x = 0; x < strip.size; ++x) {
        hashes[x] += std::bit_cast<std::uint64_t>(values[x] * per_width + rounder) * factor;
      }
    }
    for (Index x = 0; x < strip.size; ++x) {
      if ((strip.of(labels)[x] = cubes.number(hashes[x])) == most_cells) return false;
    }
  }
  return true;
}

Labels cell_labels(const Features& samples, double scale, Context& context) {
  const Grid& grid = samples.grid();
  Labels labels(grid, context);
  if (grid.size() <= most_cells) {
    for (Index i = 0; i < grid.size(); ++i) {
      labels.at(i % grid.width(), i / grid.width()) = static_cast<std::int32_t>(i);
    }
    return labels;
  }
  for (const double parts : {16, 8, 4, 2}) {
    if (label_cubes(samples, scale / parts, labels, context)) return labels;
  }
  const Features some = masked_samples(samples, nullptr, context, most_cells);
  return assign(samples, some.data().to_vector<float>(), nullptr, context);
}

}  // namespace

Cells summarize(const Features& samples, double scale, Context& context) {
  Labels labels = cell_labels(samples, scale, context);
  const LabelSums sums = sum_by_label(Weighted(samples), labels, most_cells, context);
  std::vector<std::int32_t> place(most_cells);
  std::int32_t used = 0;
  for (Index cell = 0; cell < most_cells; ++cell) {
    place[cell] = sums.weight(cell) > 0 ? used++ : -1;
  }
  Features means(Grid::table(used), samples.channels(), context);
  Planes<float> weights(means.grid(), context);
  for (Index cell = 0; cell < most_cells; ++cell) {
    if (place[cell] < 0) continue;
    weights.at(place[cell], 0) = static_cast<float>(sums.weight(cell));
    for (int c = 0; c < samples.channels(); ++c) {
      means.at(place[cell], 0, c) = static_cast<float>(sums.mean(cell, c));
    }
  }
  renumber(labels, place, context);
  return {Weighted(means, weights), labels};
}

}  // namespace kerf::clustering
