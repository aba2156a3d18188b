#include "nodes/restore/noise.h"

#include <algorithm>
#include <cmath>

#include "nodes/features/finite.h"

namespace kerf::restore {
namespace {

struct WindowCentre {
  Index x;
  Index row;
  int channel;
};

// NaN if a pixel of the window is not known.
float second_difference(const Features& image, const Mask* known, WindowCentre at, Index reach_x,
                        Index reach_y) {
  float sum = 0;
  for (Index j = -reach_y; j <= reach_y; ++j) {
    for (Index i = -reach_x; i <= reach_x; ++i) {
      if (known != nullptr && !known->at(at.x + i, at.row + j)) return NAN;
      const float factor = (i == 0 ? -2.0F : 1.0F) * (j == 0 ? -2.0F : 1.0F);
      sum += factor * image.at(at.x + i, at.row + j, at.channel);
    }
  }
  return sum;
}

}  // namespace

double estimate_noise(const Features& image, const Mask* known, Context& context) {
  const Grid& grid = image.grid();
  if (known != nullptr) require_same_shape(known->grid(), "known", grid, "image");
  features::require_finite(image, known, context);
  const Index reach_x = grid.width() >= 3 ? 1 : 0;
  const Index reach_y = grid.height() >= 3 ? 1 : 0;
  if (reach_x + reach_y == 0) return 0;

  // An even choice of rows with about 2^16 pixels settles the median to within a percent.
  std::vector<float> sizes;
  for (Index row = 0; row < grid.rows(); row += 1 + (grid.size() >> 16)) {
    const Index y = row % grid.height();
    if (y < reach_y || y >= grid.height() - reach_y) continue;
    for (Index x = reach_x; x < grid.width() - reach_x; ++x) {
      for (int c = 0; c < image.channels(); ++c) {
        const float sum = second_difference(image, known, {x, row, c}, reach_x, reach_y);
        if (!std::isnan(sum)) sizes.push_back(std::abs(sum));
      }
    }
  }
  if (sizes.empty()) return 0;
  const auto middle = sizes.begin() + std::ssize(sizes) / 2;
  std::ranges::nth_element(sizes, middle);
  const double gain = reach_x + reach_y == 2 ? 6 : 2 * std::sqrt(6.0);
  constexpr double median_size = 0.67449;  // Of a standard Gaussian.
  return *middle / (gain * median_size);
}

}  // namespace kerf::restore
