#include "nodes/matting/pool.h"

#include <cmath>
#include <numeric>

namespace kerf::matting {

Contrast::Contrast(const Samples& object, const Samples& background) {
  const auto mean_of = [](const Samples& samples, int c, float& variance) {
    float mean = 0;
    for (int k = 0; k < Samples::count; ++k) mean += samples.weights[k] * samples.colors[c][k];
    for (int k = 0; k < Samples::count; ++k) {
      const float offset = samples.colors[c][k] - mean;
      variance += samples.weights[k] * offset * offset;
    }
    return mean;
  };
  for (int c = 0; c < 3; ++c) {
    const float gap =
        mean_of(object, c, object_variance_) - mean_of(background, c, background_variance_);
    squared_gap_ += gap * gap;
  }
}

Pool::Pool(const Cells& cells, float radius, Context& context)
    : cells_(cells), nearest_(cells, context) {
  constexpr float golden_angle = 2.39996323F;
  for (int k = 0; k < Samples::count; ++k) {
    const float away = 0.5F * std::pow(2 * radius, k / (Samples::count - 1.0F));
    spiral_[k] = {away * std::cos(golden_angle * k), away * std::sin(golden_angle * k)};
  }
}

Samples Pool::draw(Cell cell, const Colors& colors) const {
  Samples samples;
  samples.distance = nearest_.distance(cell);
  const float scale = 1 + samples.distance / 24;
  for (int k = 0; k < Samples::count; ++k) {
    const auto along = [&](std::int32_t from, int axis, std::int32_t size) {
      return std::clamp(static_cast<int>(from + 0.5F + scale * spiral_[k][axis]), 0, size - 1);
    };
    const Cell source =
        nearest_.to({along(cell.column, 0, cells_.columns()), along(cell.row, 1, cells_.rows())});
    const int start = k * 27 % 64;  // Spreads the draws from one cell over it.
    const int bit = (start + std::countr_zero(std::rotr(cells_[source], start))) % 64;
    const Index x = source.left() + bit % 8;
    const Index y = source.top() + bit / 8;
    const Color color = colors.at(x, y);
    for (int c = 0; c < 3; ++c) samples.colors[c][k] = color[c];
    const float across = x - cell.left() - 3.5F;
    const float down = y - cell.top() - 3.5F;
    samples.weights[k] = across * across + down * down;
  }
  for (float& weight : samples.weights) weight = 1 / std::sqrt(std::sqrt(weight) + cell_side);
  const float total = std::accumulate(samples.weights.begin(), samples.weights.end(), 0.0F);
  for (float& weight : samples.weights) weight /= total;
  return samples;
}

}  // namespace kerf::matting
