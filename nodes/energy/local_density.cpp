#include "nodes/energy/local_density.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "nodes/energy/likelihood.h"
#include "nodes/features/finite.h"
#include "nodes/features/linear.h"
#include "nodes/features/spacing.h"
#include "nodes/mixture/marked.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/energy/local_density.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::energy::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// `points` has the scaled features and then x, y and z. `marks` has a row of the same for each.
// Within a strip only x varies, so `across` has the rest of each mark's squared distance.
template <int Count>
void charge_density_in(Channels<Count> colors, const float* along, Index size, const float* marks,
                       std::span<const float> across, float* HWY_RESTRICT costs) {
  const Index terms = colors.count() + 3;
  for (Index x = 0; x < size; x += lanes()) {
    const Floats place = hn::Load(f32, along + x);
    const auto squared_distance = [&](Index i) HWY_ATTR {
      const Floats step = hn::Sub(place, splat(marks[i * terms + colors.count()]));
      return hn::MulAdd(step, step, splat(across[i]));
    };
    Floats nearest = squared_distance(0);
    for (Index i = 1; i < std::ssize(across); ++i) nearest = hn::Min(nearest, squared_distance(i));
    const Floats rate = hn::Div(splat(1), polynomial(nearest, 18, 8.0F));
    Floats density = splat(0);
    Floats mass = splat(0);
    for (Index i = 0; i < std::ssize(across); ++i) {
      // The caps keep the products clear of denormals. One division serves both kernels.
      const Floats far = hn::Min(hn::MulAdd(squared_distance(i), rate, splat(1)), splat(1e4F));
      const Floats unlike =
          hn::Min(hn::Add(colors.squared_distance(x, marks + i * terms), splat(1)), splat(1e5F));
      const Floats squared = hn::Mul(unlike, unlike);
      const Floats both = hn::Div(splat(1), hn::Mul(far, squared));
      const Floats near = hn::Mul(both, squared);
      density = hn::MulAdd(both, both, density);
      mass = hn::MulAdd(near, near, mass);
    }
    const Floats bits = log2_of(hn::Div(mass, density));
    hn::Store(hn::Mul(bits, splat(std::numbers::ln2_v<float>)), f32, costs + x);
  }
}

void charge_density(const Features& scaled, const float* along, Strip strip, const float* marks,
                    std::span<const float> across, float* costs) {
  if (scaled.channels() == 4) {
    charge_density_in<4>({scaled, strip}, along, strip.size, marks, across, costs);
  } else {
    charge_density_in<0>({scaled, strip}, along, strip.size, marks, across, costs);
  }
}

}  // namespace kerf::energy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::energy {

HWY_EXPORT(charge_density);

namespace {

// In the units of the kernel: z / (sqrt(8) bandwidth).
Features in_bandwidths(const Features& samples, const LocalDensityOptions& options,
                       Context& context) {
  features::require_finite(samples, nullptr, context);
  features::Standardizing by = features::learn_standardizing(samples, nullptr, context);
  const double least = *std::ranges::max_element(by.deviations) / 20;
  for (double& deviation : by.deviations) {
    deviation =
        options.unit.value_or(std::max(deviation, least)) * options.bandwidth * std::sqrt(8.0);
  }
  return features::standardize(samples, by, context);
}

// x, y and z, in pixels of the most finely spaced axis.
Features pixel_places(const Grid& grid, Context& context) {
  const features::PerAxis spacing = features::relative_spacing(grid);
  Features places(grid, 3, context);
  context.for_rows(grid, [&](Index row) {
    const auto at = [&](int axis, Index i) { return static_cast<float>(i * spacing[axis]); };
    for (Index x = 0; x < grid.width(); ++x) places.at(x, row) = at(0, x);
    std::fill_n(places.row(row, 1), grid.width(), at(1, row % grid.height()));
    std::fill_n(places.row(row, 2), grid.width(), at(2, row / grid.height()));
  });
  return places;
}

std::vector<float> rows_of_marks(const Features& colors, const Features& places) {
  std::vector<float> rows;
  for (Index i = 0; i < colors.grid().size(); ++i) {
    for (int c = 0; c < colors.channels(); ++c) rows.push_back(colors.at(i, 0, c));
    for (int axis = 0; axis < 3; ++axis) rows.push_back(places.at(i, 0, axis));
  }
  return rows;
}

}  // namespace

Unary local_density_costs(const Features& samples, const Seeds& seeds,
                          const LocalDensityOptions& options, Context& context) {
  const Features scaled = in_bandwidths(samples, options, context);
  const Features places = pixel_places(samples.grid(), context);
  const auto marked_colors = mixture::marked_samples(scaled, seeds, context, options.max_samples);
  const auto marked_places = mixture::marked_samples(places, seeds, context, options.max_samples);
  Unary unary(samples.grid(), static_cast<int>(marked_colors.size()), context);
  const Strips strips(samples.grid());
  for (int l = 0; l < unary.labels(); ++l) {
    const Features& own = marked_places[l];
    const std::vector<float> marks = rows_of_marks(marked_colors[l], own);
    context.parallel_for(strips.size(), 1 + strips.grain() / 8, [&](Index begin, Index end) {
      std::vector<float> across(own.grid().size());
      for (Index s = begin; s < end; ++s) {
        const Strip strip = strips[s];
        for (Index i = 0; i < std::ssize(across); ++i) {
          const float y = own.at(i, 0, 1) - places.at(0, strip.row, 1);
          const float z = own.at(i, 0, 2) - places.at(0, strip.row, 2);
          across[i] = y * y + z * z;
        }
        if (marks.empty()) {
          std::fill_n(strip.of(unary, l), strip.size, cost_without_model);
        } else {
          HWY_DYNAMIC_DISPATCH(charge_density)
          (scaled, strip.of(places), strip, marks.data(), across, strip.of(unary, l));
        }
      }
    });
  }
  return unary;
}

}  // namespace kerf::energy
#endif
