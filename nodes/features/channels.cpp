#include "nodes/features/channels.h"

#include <kerf/strips.h>

#include "nodes/features/lines.h"
#include "nodes/features/spacing.h"

namespace kerf::features {

Features stack(std::span<const Features> parts, std::span<const double> weights, Context& context) {
  if (parts.empty()) throw Error("there are no features to stack.");
  const Grid& grid = parts[0].grid();
  int channels = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    require_same_shape(parts[i].grid(), concat("part ", i), grid, "part 0");
    channels += parts[i].channels();
  }
  Features out(grid, channels, context);
  for_strips(grid, context, [&](Strip strip) {
    int next = 0;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const auto weight = static_cast<float>(weights[i]);
      for (int c = 0; c < parts[i].channels(); ++c) {
        const float* from = strip.of(parts[i], c);
        weighted_sum({&from, 1}, &weight, strip.size, strip.of(out, next++));
      }
    }
  });
  return out;
}

Features positions(const Grid& grid, double extent, Context& context) {
  const PerAxis spacing = relative_spacing(grid);
  const double longest = longest_side(grid);
  const auto step = [&](int axis) { return static_cast<float>(spacing[axis] * extent / longest); };
  Features out(grid, grid.rank(), context);
  for_strips(grid, context, [&](Strip strip) {
    const std::array at{strip.x, strip.row % grid.height(), strip.row / grid.height()};
    const auto first = static_cast<float>(strip.x);
    const float along = step(0);
    float* to = strip.of(out);
    for (int i = 0; i < strip.size; ++i) to[i] = (first + static_cast<float>(i)) * along;
    for (int axis = 1; axis < grid.rank(); ++axis) {
      std::fill_n(strip.of(out, axis), strip.size, static_cast<float>(at[axis]) * step(axis));
    }
  });
  return out;
}

}  // namespace kerf::features
