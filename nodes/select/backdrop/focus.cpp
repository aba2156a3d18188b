#include "nodes/select/backdrop/focus.h"

#include <algorithm>
#include <cmath>

#include "nodes/features/finite.h"
#include "nodes/features/resample.h"

namespace kerf::select {
namespace {

// From the median difference, which edges hardly move.
double noise_along_rows(const Features& colors) {
  std::vector<float> steps;
  for (Index y = 0; y < colors.grid().height(); y += 7) {
    for (Index x = 1; x < colors.grid().width(); x += 7) {
      steps.push_back(std::abs(colors.at(x, y) - colors.at(x - 1, y)));
    }
  }
  const auto middle = steps.begin() + std::ssize(steps) / 2;
  std::nth_element(steps.begin(), middle, steps.end());
  return *middle / 0.954;
}

// Differences up to `least` are left out.
double sum_of_fourth_powers(const Features& colors, float least, Context& context) {
  const Index width = colors.grid().width();
  return sum_strips(colors.grid(), context, [&](Strip strip) {
    const auto power = [least](float step) {
      const float square = step * step;
      return square * square * static_cast<float>(square > least * least);
    };
    const Index size = std::min(strip.size, width - 1 - strip.x);
    StripBuffer<float> sums{};
    for (int c = 0; c < colors.channels() && strip.row > 0; ++c) {
      const float* at = strip.of(colors, c);
      const float* above = at - colors.pitch();
      for (Index x = 0; x < size; ++x)
        sums[x] += power(at[x + 1] - at[x]) + power(at[x] - above[x]);
    }
    return features::centered_dot(sums.data(), 0, nullptr, 0, nullptr, strip.size);
  });
}

}  // namespace

double scale_in_focus(const Features& colors, Context& context) {
  constexpr double fewest_pixels = 20000;
  constexpr double sharp_enough = 1;  // A blur in pixels.
  constexpr double calm_enough = 4;   // A noise in levels.
  const Grid& grid = colors.grid();
  if (grid.size() <= fewest_pixels || std::min(grid.width(), grid.height()) < 32) return 1;
  features::require_finite(colors, nullptr, context);
  const double noise = noise_along_rows(colors);
  const Features quarter = features::resample(colors, features::scaled_grid(grid, 0.25), context);
  const double coarse = sum_of_fourth_powers(quarter, 1.5 * noise + 1, context);
  const double fine = sum_of_fourth_powers(colors, 6 * noise + 1, context);
  double scale = std::min(1.0, calm_enough / (noise + 1e-9));
  if (coarse > 0) {
    // It is (sigma^2 / 16 + 1/6) / (sigma^2 + 1/6).
    const double ratio = std::clamp(std::pow(fine / (4 * coarse), 2.0 / 3), 0.07, 0.99);
    scale = std::min(scale, sharp_enough / std::sqrt((1 - ratio) / (6 * ratio - 6.0 / 16)));
  }
  // A slight shrinking would only blur.
  return scale > 0.8 ? 1 : std::max(scale, std::sqrt(fewest_pixels / grid.size()));
}

}  // namespace kerf::select
