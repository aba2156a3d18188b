#include "nodes/select/backdrop/edges.h"

#include <algorithm>

#include "nodes/features/blur.h"
#include "nodes/features/finite.h"
#include "nodes/features/resample.h"
#include "nodes/regions/components.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/select/backdrop/edges.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::select::HWY_NAMESPACE {
using namespace features::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

// From each pixel of a row to the next along one axis. `along` and `across` are in elements.
void measure_steps(const Planes<float>& colors, const float* first, Index along, Index across,
                   Index size, float* step, float* slope) {
  const Index flank = 3 * along;
  const Floats mean = splat(1.0F / (16.0F * static_cast<float>(colors.channels())));
  const auto rise = [=](const float* at) HWY_ATTR {
    const auto one = [=](const float* p)
                         HWY_ATTR { return hn::LoadU(f32, p + along) - hn::LoadU(f32, p); };
    return hn::MulAdd(one(at), splat(2), one(at - across) + one(at + across));
  };
  for (Index x = 0; x < size; x += lanes()) {
    Floats excess = splat(0);
    Floats behind = splat(0);
    Floats ahead = splat(0);
    for (int c = 0; c < colors.channels(); ++c) {
      const float* at = first + c * colors.plane_pitch() + x;
      const Floats a = rise(at - flank);
      const Floats d = rise(at);
      const Floats b = rise(at + flank);
      const Floats beyond = d - hn::Min(hn::Max(d, hn::Min(a, b)), hn::Max(a, b));
      excess = hn::MulAdd(beyond, beyond, excess);
      behind = hn::MulAdd(a, a, behind);
      ahead = hn::MulAdd(b, b, ahead);
    }
    hn::Store(excess * mean, f32, step + x);
    hn::Store(hn::Sqrt(hn::Min(behind, ahead) * mean), f32, slope + x);
  }
}

// `steps` has a row and a column more at the start.
void mark_edges(const Planes<float>& steps, const float* squared_contrast, Index y, float noise,
                Index size, float* edge, float* contrast) {
  const Floats unsure = splat(0.9F + 1.1F * noise);
  const Floats steep = splat(1.2F);
  const Floats ringing = splat(0.15F);
  for (Index x = 0; x < size; x += lanes()) {
    const Floats nearby = hn::Sqrt(hn::LoadU(f32, squared_contrast + x));
    const Floats floor = hn::Max(unsure, nearby * ringing);
    const auto sharpness = [&](Index row, Index column, int axis) HWY_ATTR {
      const Floats slope = hn::LoadU(f32, steps.row(row, 2 * axis + 1) + column) * steep;
      return hn::LoadU(f32, steps.row(row, 2 * axis) + column) /
             hn::MulAdd(slope, slope, floor * floor);
    };
    const Floats most = hn::Max(hn::Max(sharpness(y + 1, x, 0), sharpness(y + 1, x + 1, 0)),
                                hn::Max(sharpness(y, x + 1, 1), sharpness(y + 1, x + 1, 1)));
    hn::Store(splat(1) - splat(1) / hn::MulAdd(most * most, splat(1.0F / 8), splat(1)), f32,
              edge + x);
    hn::Store(nearby, f32, contrast + x);
  }
}

}  // namespace kerf::select::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::select {
namespace {

HWY_EXPORT(measure_steps);
HWY_EXPORT(mark_edges);

// From patches. A high quantile gets past JPEG's flat blocks, and a low one bounds it where the
// object covers much of the border.
double noise_on_border(const Planes<float>& squared_steps) {
  constexpr Index side = 12;
  const Index width = squared_steps.grid().width();
  const Index height = squared_steps.grid().height();
  std::vector<float> patches;
  for (Index top = 0; top < height; top += side) {
    for (Index left = 0; left < width; left += side) {
      if (std::min({top, left, height - top - side - 1, width - left - side - 1}) >= side) continue;
      const Index bottom = std::min(height, top + side);
      const Index right = std::min(width, left + side);
      float sum = 0;
      for (Index y = top; y < bottom; ++y) {
        for (Index x = left; x < right; ++x) sum += squared_steps.at(x, y);
      }
      patches.push_back(sum / static_cast<float>((bottom - top) * (right - left)));
    }
  }
  std::ranges::sort(patches);
  const auto noise_at = [&](double share) {
    // The factor is that of white Gaussian noise.
    return 1.1 * std::sqrt(patches[static_cast<std::size_t>(share * patches.size())]);
  };
  return std::min(noise_at(0.667), 1 + 2 * noise_at(0.25));
}

}  // namespace

Planes<float> with_margin(const Planes<float>& planes, Index margin, Context& context) {
  const Index width = planes.grid().width();
  const Index height = planes.grid().height();
  Planes<float> out(Grid::picture(width + 2 * margin, height + 2 * margin), planes.channels(),
                    context);
  context.for_rows(out.grid(), [&](Index y) {
    for (int c = 0; c < planes.channels(); ++c) {
      const float* from = planes.row(std::clamp<Index>(y - margin, 0, height - 1), c);
      float* to = std::copy_n(from, width, std::fill_n(out.row(y, c), margin, from[0]));
      std::fill(to, out.row(y, c) + out.pitch(), from[width - 1]);
    }
  });
  return out;
}

SharpEdges sharp_edges(const Features& colors, Context& context) {
  constexpr Index margin = 5;
  const Grid& grid = colors.grid();
  features::require_finite(colors, nullptr, context);
  const Planes<float> wide = with_margin(colors, margin, context);
  // The squared step and the slope along x, and then along y.
  Planes<float> steps(Grid::picture(grid.width() + 1, grid.height() + 1), 4, context);
  Planes<float> both(steps.grid(), context);
  const Index size = steps.grid().width();
  context.for_rows(steps.grid(), [&](Index y) {
    const float* first = wide.row(y + margin - 1) + margin - 1;
    const auto measure = HWY_DYNAMIC_DISPATCH(measure_steps);
    measure(wide, first, 1, wide.pitch(), size, steps.row(y, 0), steps.row(y, 1));
    measure(wide, first, wide.pitch(), 1, size, steps.row(y, 2), steps.row(y, 3));
    constexpr std::array ones{1.0F, 1.0F};
    const std::array<const float*, 2> lines{steps.row(y, 0), steps.row(y, 2)};
    features::weighted_sum(lines, ones.data(), size, both.row(y));
  });
  SharpEdges found{Features(grid, 1, context), Features(grid, 1, context), noise_on_border(both)};
  const Features nearby = features::gaussian_blur(both, 4, context);
  context.for_rows(grid, [&](Index y) {
    HWY_DYNAMIC_DISPATCH(mark_edges)
    (steps, nearby.row(y + 1) + 1, y, static_cast<float>(found.noise), grid.width(),
     found.sharpness.row(y), found.contrast.row(y));
  });
  return found;
}

Features open_ground(const Features& colors, Context& context) {
  const Grid grid = features::scaled_grid(colors.grid(), 0.5);
  const Features sharpness =
      sharp_edges(features::resample(colors, grid, context), context).sharpness;
  Mask calm(grid, context);
  context.for_rows(grid, [&](Index y) {
    std::transform(sharpness.row(y), sharpness.row(y) + grid.width(), calm.row(y),
                   [](float sharp) { return sharp < 0.3F; });
  });
  const regions::Regions parts =
      regions::connected_parts(calm, {}, regions::Touch::sides, context).paint(context);
  std::vector<Index> on_border(parts.count + 1);
  for (Index y = 0; y < grid.height(); ++y) {
    const bool whole_row = y == 0 || y == grid.height() - 1;
    const Index step = whole_row ? 1 : std::max<Index>(1, grid.width() - 1);
    for (Index x = 0; x < grid.width(); x += step)
      on_border[parts.labels.at(x, y)] += calm.at(x, y);
  }
  const Index most = std::ranges::max(on_border);
  Planes<float> open(grid, context);
  context.for_rows(grid, [&](Index y) {
    std::transform(parts.labels.row(y), parts.labels.row(y) + grid.width(), open.row(y),
                   [&](std::int32_t part) { return 2 * on_border[part] > most ? 1.0F : 0.0F; });
  });
  return features::resample(features::gaussian_blur(open, 0.7, context), colors.grid(), context);
}

}  // namespace kerf::select
#endif
