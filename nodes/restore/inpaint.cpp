#include "nodes/restore/inpaint.h"

#include <cmath>

#include "nodes/energy/faintness.h"
#include "nodes/features/finite.h"
#include "nodes/features/resample.h"
#include "nodes/restore/windows.h"

namespace kerf::restore {
namespace {

constexpr int rounds = 20;
constexpr double first_threshold = 120;  // Both are in grey levels of a usual photograph.
constexpr double last_threshold = 6;
constexpr float overrelaxation = 1.8F;

// `sums` are 0 where nothing is known, and `shares` tell how much of each pixel is. Gives means.
Features filled_from_coarser(const Features& sums, const Features& shares, Context& context) {
  const Grid& grid = sums.grid();
  if (grid.size() == 1) {
    if (shares.at(0, 0) == 0) {
      throw Error("'known' is empty. It must be set on the pixels that are not damaged.");
    }
    Features mean(grid, sums.channels(), context);
    for (int c = 0; c < sums.channels(); ++c) mean.at(0, 0, c) = sums.at(0, 0, c) / shares.at(0, 0);
    return mean;
  }
  const Grid half = features::scaled_grid(grid, 0.49);
  const Features coarse = filled_from_coarser(features::resample(sums, half, context),
                                              features::resample(shares, half, context), context);
  Features means = features::resample(coarse, grid, context);
  for_strips(grid, context, [&](Strip strip) {
    const float* share = strip.of(shares);
    for (int c = 0; c < sums.channels(); ++c) {
      const float* sum = strip.of(sums, c);
      float* __restrict mean = strip.of(means, c);
      for (Index x = 0; x < strip.size; ++x) {
        // A cell that is a quarter known has no need of anything coarser.
        const float weight = std::max(share[x], 0.25F);
        mean[x] = (sum[x] + (weight - share[x]) * mean[x]) / weight;
      }
    }
  });
  return means;
}

}  // namespace

Features inpaint(const Features& observed, const Mask& known, double noise, Context& context) {
  const Grid& grid = observed.grid();
  require_same_shape(known.grid(), "known", grid, "image");
  features::require_finite(observed, &known, context);
  if (grid.size() == 0) return observed;
  Features next(grid, observed.channels(), context);
  for_strips(grid, context, [&](Strip strip) {
    for (int c = 0; c < observed.channels(); ++c) {
      features::choose(strip.of(known), strip.of(observed, c), nullptr, strip.size,
                       strip.of(next, c));
    }
  });
  Features estimate = filled_from_coarser(next, Features(known, context), context);

  const double contrast = energy::relative_contrast(observed, &known);
  const double last = std::max(last_threshold * contrast, noise);
  const double first = std::max(first_threshold * contrast, last);
  for (int round = 1; round <= rounds; ++round) {
    // The rounds shift their windows, so only the last needs ones that overlap along y.
    sparsify(estimate,
             {.threshold = first * std::pow(last / first, (round - 1.0) / (rounds - 1)),
              .row_step = round < rounds ? window_side : 4,
              .phase = 3 * round,
              .stride = round < rounds ? overrelaxation : 1,
              .kept = &known},
             next, context);
    std::swap(estimate, next);
  }
  return estimate;
}

}  // namespace kerf::restore
