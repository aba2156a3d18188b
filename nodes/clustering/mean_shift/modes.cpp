#include "nodes/clustering/mean_shift/modes.h"

#include <cmath>
#include <numbers>

#include "nodes/clustering/labelling.h"
#include "nodes/clustering/mean_shift/cells.h"
#include "nodes/features/points.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/clustering/mean_shift/modes.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::clustering::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// Adds the points' weighted differences from `at` to `pull`, and returns their weight.
float add_pull(const Weighted& points, Strip strip, const float* at, const ModeOptions& options,
               double* pull) {
  const bool gaussian = options.kernel == Kernel::gaussian;
  const auto squared = static_cast<float>(options.bandwidth * options.bandwidth);
  const Floats limit = splat(gaussian ? 36 * squared : squared);
  const Floats to_exponent = splat(-0.5F * std::numbers::log2e_v<float> / squared);
  const Channels<0> channels(points.samples(), strip);
  const float* counts = points.weights(strip);
  StripBuffer<float> weights;
  StartList near;
  Floats total = hn::Zero(f32);
  for (Index x = 0; x < strip.size; x += lanes()) {
    const Floats distances = channels.squared_distance(x, at);
    const Lanes inside = hn::And(hn::Le(distances, limit), before(strip.size, x));
    Floats weight = hn::Load(f32, counts + x);
    if (gaussian) weight = hn::Mul(weight, exp2_of(hn::Mul(distances, to_exponent)));
    weight = hn::IfThenElseZero(inside, weight);
    hn::Store(weight, f32, &weights[x]);
    total = hn::Add(total, weight);
    near.add_if_any(inside, x);
  }
  for (int c = 0; c < channels.count(); ++c) {
    Floats sum = hn::Zero(f32);
    for (const Index x : near.starts()) {
      const Floats weight = hn::Load(f32, &weights[x]);
      const Floats term = hn::Mul(weight, hn::Sub(channels.at(x, c), splat(at[c])));
      sum = hn::Add(sum, hn::IfThenElseZero(hn::Gt(weight, hn::Zero(f32)), term));
    }
    pull[c] += sum_of(sum);
  }
  return sum_of(total);
}

}  // namespace kerf::clustering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::clustering {

HWY_EXPORT(add_pull);

namespace {

using features::squared_distance;

Climb climb_from(const Weighted& points, Index start, const ModeOptions& options) {
  const int channels = points.channels();
  const Strips strips(points.grid());
  const double least = options.tolerance * options.bandwidth;
  std::vector<float> at(channels);
  for (int c = 0; c < channels; ++c) at[c] = points.samples().at(start, 0, c);
  Climb climb{at};
  std::vector<double> pull;
  for (int step = 0; step < options.iterations; ++step) {
    pull.assign(channels, 0);
    climb.density = 0;
    for (Index i = 0; i < strips.size(); ++i) {
      climb.density +=
          HWY_DYNAMIC_DISPATCH(add_pull)(points, strips[i], at.data(), options, pull.data());
    }
    if (climb.density == 0) break;
    for (int c = 0; c < channels; ++c) at[c] += static_cast<float>(pull[c] / climb.density);
    const double moved = squared_distance(at.data(), &climb.path.end()[-channels], channels);
    climb.path.insert(climb.path.end(), at.begin(), at.end());
    if (moved <= least * least) break;
  }
  return climb;
}

// The index of the nearest mode and the squared distance to it, which is infinite if there is none.
std::pair<std::int32_t, double> nearest_mode(std::span<const float> modes, const float* point,
                                             Index channels) {
  std::pair<std::int32_t, double> best{0, HUGE_VAL};
  for (std::int32_t i = 0; i * channels < std::ssize(modes); ++i) {
    const double gap = squared_distance(&modes[i * channels], point, channels);
    if (gap < best.second) best = {i, gap};
  }
  return best;
}

std::vector<float> merge_peaks(std::span<Climb> climbs, double bandwidth, Index channels) {
  std::vector<Climb*> order;
  for (Climb& climb : climbs) order.push_back(&climb);
  std::stable_sort(order.begin(), order.end(),
                   [](const Climb* a, const Climb* b) { return a->density > b->density; });
  std::vector<float> modes;
  for (Climb* climb : order) {
    const float* peak = &climb->path.end()[-channels];
    const auto [nearest, gap] = nearest_mode(modes, peak, channels);
    const bool is_new = gap > bandwidth * bandwidth;
    climb->basin = is_new ? static_cast<std::int32_t>(std::ssize(modes) / channels) : nearest;
    if (is_new) modes.insert(modes.end(), peak, peak + channels);
  }
  return modes;
}

void drop_small_basins(Basins& basins, const Weighted& points, Index min_area) {
  const Index channels = points.channels();
  std::vector<double> areas(basins.modes.size() / channels);
  for (Index i = 0; i < std::ssize(basins.climbs); ++i) {
    areas[basins.climbs[i].basin] += *points.weights({0, i, 1});
  }
  std::vector<float> kept;
  for (Index i = 0; i < std::ssize(areas); ++i) {
    const float* mode = &basins.modes[i * channels];
    if (i == 0 || areas[i] >= min_area) kept.insert(kept.end(), mode, mode + channels);
  }
  if (kept.size() == basins.modes.size()) return;
  for (Climb& climb : basins.climbs) {
    climb.basin = nearest_mode(kept, &basins.modes[climb.basin * channels], channels).first;
  }
  basins.modes = kept;
}

}  // namespace

Basins find_basins(const Features& samples, const ModeOptions& options, Context& context) {
  const Cells cells = summarize(samples, options.bandwidth, context);
  Basins basins{{}, cells.labels, std::vector<Climb>(cells.points.grid().size())};
  context.parallel_for(std::ssize(basins.climbs), 16, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) basins.climbs[i] = climb_from(cells.points, i, options);
  });
  basins.modes = merge_peaks(basins.climbs, options.bandwidth, samples.channels());
  drop_small_basins(basins, cells.points, options.min_area);
  std::vector<std::int32_t> of_cell;
  for (const Climb& climb : basins.climbs) of_cell.push_back(climb.basin);
  renumber(basins.labels, of_cell, context);
  return basins;
}

}  // namespace kerf::clustering
#endif
