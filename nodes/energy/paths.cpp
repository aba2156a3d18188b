#include "nodes/energy/paths.h"

#include "nodes/energy/edges.h"
#include "nodes/energy/lattice.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/energy/paths.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::energy::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// to = min(to, from + lengths), which leaves all beyond `size` as it is.
void shorten_paths(const float* from, const float* lengths, Index size, float* HWY_RESTRICT to) {
  Index x = 0;
  for (; x + lanes() <= size; x += lanes()) {
    const Floats offered = hn::Add(hn::LoadU(f32, from + x), hn::LoadU(f32, lengths + x));
    hn::StoreU(hn::Min(hn::LoadU(f32, to + x), offered), f32, to + x);
  }
  for (; x < size; ++x) to[x] = std::min(to[x], from[x] + lengths[x]);
}

}  // namespace kerf::energy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::energy {

HWY_EXPORT(shorten_paths);

namespace {

// Both ways along a row, where lengths[x] joins x and x + 1.
void shorten_along_row(const float* lengths, Index size, float* paths) {
  float last = paths[0];
  for (Index x = 1; x < size; ++x) paths[x] = last = std::min(paths[x], last + lengths[x - 1]);
  for (Index x = size - 2; x >= 0; --x) paths[x] = last = std::min(paths[x], last + lengths[x]);
}

// Each row in turn takes the paths through the rows before it, and then those along itself.
void sweep_paths(const Planes<float>& lengths, std::span<const Offset> offsets, bool down,
                 Planes<float>& paths, int label) {
  const Grid& grid = lengths.grid();
  for (Index i = 0; i < grid.rows(); ++i) {
    const Index row = down ? i : grid.rows() - 1 - i;
    for (int k = 0; k < std::ssize(offsets); ++k) {
      const Offset offset = offsets[k];
      const Index rows = offset.z * grid.height() + offset.y;
      if (rows == 0) continue;
      const bool outward = (rows < 0) == down;
      const Offset back = outward ? offset : Offset{-offset.x, -offset.y, -offset.z};
      const Edges edges(grid, {row, 0, grid.width()}, back);
      if (edges.size() == 0) continue;
      const float* steps = outward ? lengths.row(row, k) : lengths.row(row - rows, k) + back.x;
      HWY_DYNAMIC_DISPATCH(shorten_paths)
      (paths.row(row + edges.rows, label) + back.x + edges.begin, steps + edges.begin, edges.size(),
       paths.row(row, label) + edges.begin);
    }
    for (int k = 0; k < std::ssize(offsets); ++k) {
      if (offsets[k].y != 0 || offsets[k].z != 0) continue;
      shorten_along_row(lengths.row(row, k) + (offsets[k].x < 0 ? 1 : 0), grid.width(),
                        paths.row(row, label));
    }
  }
}

}  // namespace

void spread_paths(const Planes<float>& lengths, std::span<const Offset> offsets, int rounds,
                  Planes<float>& paths, int channel, Context& context) {
  for (int sweep = 0; sweep < 2 * rounds; ++sweep) {
    context.stop_if_cancelled();
    sweep_paths(lengths, offsets, sweep % 2 == 0, paths, channel);
  }
}

Planes<float> step_lengths(const Planes<float>& rates, std::span<const Offset> offsets,
                           Context& context) {
  const Grid& grid = rates.grid();
  Planes<float> lengths(grid, static_cast<int>(offsets.size()), context);
  for (int k = 0; k < lengths.channels(); ++k) {
    const auto half = static_cast<float>(distance(grid, offsets[k]) / 2);
    for_strips(grid, context, [&, half](Strip strip) {
      const Edges edges(grid, strip, offsets[k]);
      const float* here = strip.of(rates);
      const Index step = edges.step(rates.pitch(), offsets[k]);
      float* to = strip.of(lengths, k);
      for (Index x = edges.begin; x < edges.end; ++x) to[x] = half * (here[x] + here[x + step]);
    });
  }
  return lengths;
}

}  // namespace kerf::energy
#endif
