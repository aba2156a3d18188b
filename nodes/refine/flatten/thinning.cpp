#include "nodes/refine/flatten/thinning.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "nodes/features/spacing.h"

namespace kerf::refine {
namespace {

// At a whole stride, the samples of a regular array of objects could all fall on the objects, or
// all between them. The golden ratio is the furthest from every simple fraction.
double off_beat(double stride) {
  return stride < 2 ? 1 : std::floor(stride) + 2 - std::numbers::phi;
}

Index source_of(Index sample, double stride) { return static_cast<Index>(sample * stride); }

Index samples_along(Index pixels, double stride) {
  return static_cast<Index>((pixels - 1) / stride) + 1;
}

// Thins the most finely sampled axes until few enough samples are left.
std::array<double, 3> thinning_strides(const Grid& grid) {
  const std::array<double, 3> sides = features::relative_spacing(grid);
  const Index most = grid.depth() > 1 ? 1 << 16 : 1 << 14;
  for (double gap = 1;; gap = std::ceil(1.1 * gap)) {
    std::array<double, 3> strides{};
    Index samples = 1;
    for (int a = 0; a < 3; ++a) {
      strides[a] = off_beat(gap / sides[a]);
      samples *= samples_along(grid.extent()[a], strides[a]);
    }
    if (samples <= most) return strides;
  }
}

Grid thinned(const Grid& grid, std::array<double, 3> strides) {
  Shape shape;
  std::vector<double> spacing;
  for (int a = grid.rank() - 1; a >= 0; --a) {
    shape.push_back(samples_along(grid.extent()[a], strides[a]));
    spacing.push_back(features::relative_spacing(grid)[a] * strides[a]);
  }
  return Grid(shape, spacing);
}

}  // namespace

Thinning::Thinning(const Grid& full, const Mask* mask, Context& context)
    : full_height_(full.height()),
      strides_(thinning_strides(full)),
      inside_(thinned(full, strides_), context) {
  for (Index row = 0; row < grid().rows(); ++row) {
    const Index from = source_row(row);
    for (Index x = 0; x < grid().width(); ++x) {
      inside_.at(x, row) = mask == nullptr || mask->at(source_of(x, strides_[0]), from);
    }
  }
}

Index Thinning::source_row(Index row) const {
  return source_of(row / grid().height(), strides_[2]) * full_height_ +
         source_of(row % grid().height(), strides_[1]);
}

Planes<float> Thinning::take(const Planes<float>& full, Context& context) const {
  Planes<float> sample(grid(), context);
  for (Index row = 0; row < grid().rows(); ++row) {
    const float* from = full.row(source_row(row));
    for (Index x = 0; x < grid().width(); ++x) sample.at(x, row) = from[source_of(x, strides_[0])];
  }
  return sample;
}

std::vector<float> Thinning::values(const Planes<float>& sample) const {
  std::vector<float> values(grid().size());
  std::size_t size = 0;
  for (Index row = 0; row < grid().rows(); ++row) {
    for (Index x = 0; x < grid().width(); ++x) {
      values[size] = sample.at(x, row);
      size += inside_.at(x, row) ? 1 : 0;
    }
  }
  values.resize(size);
  return values;
}

std::vector<float> Thinning::on_rim(const Planes<float>& sample) const {
  const Index width = grid().width();
  std::vector<int> neighbours(grid().size());
  for_neighbours([&](int /*axis*/, Index row, Index x, Index next_row, Index next_x) {
    ++neighbours[row * width + x];
    ++neighbours[next_row * width + next_x];
  });
  const Index all = 2 * std::ranges::count_if(grid().extent(), [](Index n) { return n > 1; });
  std::vector<float> rim;
  for (Index row = 0; row < grid().rows(); ++row) {
    for (Index x = 0; x < width; ++x) {
      if (inside_.at(x, row) && neighbours[row * width + x] < all) rim.push_back(sample.at(x, row));
    }
  }
  return rim;
}

}  // namespace kerf::refine
