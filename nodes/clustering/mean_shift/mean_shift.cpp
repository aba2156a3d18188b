#include "nodes/clustering/mean_shift/mean_shift.h"

#include <cmath>

#include "nodes/clustering/mean_shift/packed.h"
#include "nodes/features/constant.h"
#include "nodes/features/finite.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/clustering/mean_shift/mean_shift.cpp"
#include <hwy/foreach_target.h>

#include "nodes/clustering/mean_shift/climber-inl.h"
#include "nodes/clustering/mean_shift/packed_window-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::clustering::HWY_NAMESPACE {

Source source_of(const Features& samples, const Planes<float>& averaged,
                 [[maybe_unused]] const PackedSamples* packed, const MeanShiftOptions& options) {
  const KernelShape shape(samples.grid(), options);
#if HWY_TARGET != HWY_SCALAR
  if (packed != nullptr) {
    return {samples,
            averaged,
            packed,
            shape,
            samples.channels() == 1 ? sum_packed_window<1> : sum_packed_window<3>,
            1 / packed->scale};
  }
#endif
  const bool few = &averaged == &samples && samples.channels() == 3;
  const auto flat = few ? sum_window<false, FewShifts<3>> : sum_window<false, ManyShifts>;
  const auto gaussian = few ? sum_window<true, FewShifts<3>> : sum_window<true, ManyShifts>;
  return {samples, averaged, nullptr, shape, options.kernel == Kernel::flat ? flat : gaussian};
}

void filter_samples(const Features& samples, const PackedSamples* packed,
                    const Planes<float>* colors, const MeanShiftOptions& options, Index begin,
                    Index end, Filtered& out, Context& context) {
  const Source climbing = source_of(samples, samples, packed, options);
  const Source coloring =
      source_of(samples, colors != nullptr ? *colors : samples, nullptr, options);
  StripClimber climber(climbing, std::max(samples.channels(), coloring.averaged.channels()),
                       context);
  for (Index i = begin; i < end; ++i) {
    climber.climb(Strips(samples.grid())[i], options, out.modes);
    if (out.colors) climber.average(coloring, *out.colors);
  }
}

}  // namespace kerf::clustering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::clustering {

HWY_EXPORT(filter_samples);

namespace {

Features nan_outside(const Features& samples, const Mask& mask, Context& context) {
  Features copy(samples.grid(), samples.channels(), context);
  for_strips(samples.grid(), context, [&](Strip strip) {
    const bool* set = strip.of(mask);
    for (int c = 0; c < samples.channels(); ++c) {
      const float* from = strip.of(samples, c);
      float* to = strip.of(copy, c);
      for (Index x = 0; x < strip.size; ++x) to[x] = set[x] ? from[x] : NAN;
    }
  });
  return copy;
}

}  // namespace

Filtered mean_shift_filter(const Features& samples, const Planes<float>* colors, const Mask* mask,
                           const MeanShiftOptions& options, Context& context) {
  const Grid& grid = samples.grid();
  if (mask != nullptr) require_same_shape(mask->grid(), "mask", grid, "samples");
  if (colors != nullptr) require_same_shape(colors->grid(), "image", grid, "samples");
  Filtered out{Features(grid, samples.channels(), context)};
  out.modes.recipe = samples.recipe;
  if (colors != nullptr) out.colors.emplace(grid, colors->channels(), context);
  features::require_finite(samples, mask, context);
  if (mask != nullptr) features::set_all(out.modes, 0, context);
  if (mask != nullptr && out.colors) features::set_all(*out.colors, 0, context);
  const Features source = mask != nullptr ? nan_outside(samples, *mask, context) : samples;
  // Places within a window are 16-bit numbers too.
  const bool packs = options.kernel == Kernel::flat && options.spatial < 8192;
  const auto packed = packs ? pack_samples(source, options.range, context) : std::nullopt;
  context.parallel_for(Strips(grid).size(), 8, [&](Index begin, Index end) {
    HWY_DYNAMIC_DISPATCH(filter_samples)
    (source, packed ? &*packed : nullptr, colors, options, begin, end, out, context);
  });
  return out;
}

}  // namespace kerf::clustering
#endif
