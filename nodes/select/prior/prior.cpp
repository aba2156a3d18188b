#include "nodes/select/prior/prior.h"

#include <kerf/strips.h>

#include <cmath>

#include "nodes/regions/distance.h"

namespace kerf::select {
namespace {

// As shares of the side of a square of the object's area.
constexpr float loose_spread = 0.035F;
constexpr float least_spread = 0.001F;
constexpr float most_bias = 0.1F;

constexpr float trust = 4;  // In nats, at one spread from the outline.
constexpr float most_nats = 30;

struct Misfit {
  float bias;
  float spread;
};

float median(std::vector<float>& values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

// The depths midway between the neighbours along x and y that the mask divides.
std::vector<float> along_outline(const Planes<float>& depths, const Mask& mask) {
  const Grid& grid = mask.grid();
  std::vector<float> found;
  for (Index row = 0; row < grid.rows(); ++row) {
    const Index above = row % grid.height() > 0 ? row - 1 : row;
    for (Index x = 0; x < grid.width(); ++x) {
      for (const auto& [u, v] : {std::pair{std::max<Index>(x - 1, 0), row}, std::pair{x, above}}) {
        if (mask.at(u, v) != mask.at(x, row))
          found.push_back((depths.at(u, v) + depths.at(x, row)) / 2);
      }
    }
  }
  return found;
}

Misfit misfit_of(const Planes<float>& depths, const Mask* mask, float side) {
  std::vector<float> found = mask != nullptr ? along_outline(depths, *mask) : std::vector<float>();
  if (found.empty()) return {0, loose_spread * side};
  const float bias = std::clamp(median(found), -most_bias * side, most_bias * side);
  for (float& depth : found) depth = std::abs(depth - bias);
  return {bias, least_spread * side + median(found)};
}

}  // namespace

Unary prior_costs(const Planes<float>& probability, const Mask* mask, Context& context) {
  const Grid& grid = probability.grid();
  if (mask != nullptr) require_same_shape(mask->grid(), "mask", grid, "probability");
  Mask inside(grid, context);
  Mask outside(grid, context);
  const Index area = sum_strips(grid, context, [&](Strip strip) {
    const float* shares = strip.of(probability);
    std::transform(shares, shares + strip.size, strip.of(inside), [](float p) { return p > 0.5F; });
    std::transform(shares, shares + strip.size, strip.of(outside),
                   [](float p) { return !(p > 0.5F); });
    return Index{std::count(strip.of(inside), strip.of(inside) + strip.size, true)};
  });
  Planes<float> depths = regions::distance_to_clear(inside, 1, context);
  const Planes<float> gaps = regions::distance_to_clear(outside, 1, context);
  for_strips(grid, context, [&](Strip strip) {
    std::transform(strip.of(depths), strip.of(depths) + strip.size, strip.of(gaps),
                   strip.of(depths),
                   [](float depth, float gap) { return depth > 0 ? depth - 0.5F : 0.5F - gap; });
  });
  const auto side = static_cast<float>(std::pow(area + 1, grid.depth() > 1 ? 1.0 / 3 : 0.5));
  const Misfit misfit = misfit_of(depths, mask, side);
  Unary costs(grid, 2, context);
  for_strips(grid, context, [&](Strip strip) {
    std::fill_n(strip.of(costs, 1), strip.size, 0.0F);
    std::transform(strip.of(depths), strip.of(depths) + strip.size, strip.of(probability),
                   strip.of(costs, 0), [&](float depth, float p) {
                     const float nats = trust * (depth - misfit.bias) / misfit.spread;
                     return std::abs(2 * p - 1) * std::clamp(nats, -most_nats, most_nats);
                   });
  });
  return costs;
}

}  // namespace kerf::select
