#include "nodes/energy/barrier.h"

#include "nodes/energy/logs.h"
#include "nodes/energy/paths.h"
#include "nodes/features/finite.h"
#include "nodes/mixture/marked.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/energy/barrier.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::energy::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// A pixel is eight floats: four channels and their negatives. The greatest of each along a path
// then add up to its barrier.
void sweep_barriers(const Grid& grid, bool down, const float* own, float* extremes,
                    float* barriers) {
  const hn::CappedTag<float, 8> eight;
  const auto size = static_cast<Index>(hn::Lanes(eight));
  const auto offer = [&](Index p, Index from) HWY_ATTR {
    if (barriers[from] >= barriers[p]) return;  // No path's barrier falls as it grows.
    const auto widened = [&](Index i) HWY_ATTR {
      return hn::Max(hn::Load(eight, extremes + 8 * from + i), hn::Load(eight, own + 8 * p + i));
    };
    auto sum = widened(0);
    for (Index i = size; i < 8; i += size) sum = hn::Add(sum, widened(i));
    const float barrier = hn::GetLane(hn::SumOfLanes(eight, sum));
    if (barrier >= barriers[p]) return;
    barriers[p] = barrier;
    for (Index i = 0; i < 8; i += size) hn::Store(widened(i), eight, extremes + 8 * p + i);
  };
  const Index step = down ? 1 : -1;
  const Index width = grid.width();
  Index p = down ? 0 : grid.size() - 1;
  for (Index row = 0; row < grid.rows(); ++row) {
    const bool has_row = row % grid.height() > 0;
    const bool has_slice = row >= grid.height();
    for (Index x = 0; x < width; ++x, p += step) {
      if (x > 0) offer(p, p - step);
      if (has_row) offer(p, p - step * width);
      if (has_slice) offer(p, p - step * width * grid.height());
    }
  }
}

}  // namespace kerf::energy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::energy {

HWY_EXPORT(sweep_barriers);

namespace {

Buffer<float> signed_channels(const Features& features, int first, Context& context) {
  const Index width = features.grid().width();
  Buffer<float> own(8 * features.grid().size(), context);
  context.for_rows(features.grid(), [&](Index row) {
    float* to = &own[8 * row * width];
    std::fill_n(to, 8 * width, 0.0F);
    for (int c = 0; c < std::min(4, features.channels() - first); ++c) {
      const float* from = features.row(row, first + c);
      for (Index x = 0; x < width; ++x) {
        to[8 * x + c] = from[x];
        to[8 * x + 4 + c] = -from[x];
      }
    }
  });
  return own;
}

}  // namespace

Unary barrier_costs(const Features& features, const Seeds& seeds, const BarrierOptions& options,
                    Context& context) {
  const Grid& grid = features.grid();
  require_same_shape(seeds.grid(), "seeds", grid, "features");
  features::require_finite(features, nullptr, context);
  Unary costs(grid, mixture::marked_labels(seeds, context), context);
  const Index width = grid.width();
  for (int first = 0; first < features.channels(); first += 4) {
    const Buffer<float> own = signed_channels(features, first, context);
    context.parallel_for(costs.labels(), 1, [&](Index label, Index /*end*/) {
      const Buffer<float> extremes(own.size(), context);
      std::ranges::copy(own, extremes.begin());
      const Buffer<float> barriers(grid.size(), context);
      for (Index row = 0; row < grid.rows(); ++row) {
        std::transform(seeds.row(row), seeds.row(row) + width, &barriers[row * width],
                       [&](std::int32_t seed) { return seed == label + 1 ? 0 : unreached; });
      }
      for (int sweep = 0; sweep < 2 * options.iterations; ++sweep) {
        context.stop_if_cancelled();
        HWY_DYNAMIC_DISPATCH(sweep_barriers)
        (grid, sweep % 2 == 0, own.data(), extremes.data(), barriers.data());
      }
      for (Index row = 0; row < grid.rows(); ++row) {
        float* to = costs.row(row, static_cast<int>(label));
        if (first == 0) std::fill_n(to, width, 0.0F);
        for (Index x = 0; x < width; ++x) to[x] += barriers[row * width + x];
      }
    });
  }
  for (int l = 0; l < costs.labels(); ++l) take_logs(costs, l, 1, 1 / options.near, 1);
  return costs;
}

}  // namespace kerf::energy
#endif
