#include "nodes/select/strokes/completion.h"

#include <algorithm>

#include "nodes/energy/barrier.h"
#include "nodes/features/blur.h"
#include "nodes/features/bounds.h"
#include "nodes/features/placement.h"
#include "nodes/regions/distance.h"
#include "nodes/select/marks.h"
#include "nodes/select/numbering.h"

namespace kerf::select {
namespace {

// The object's guess is where the score, blurred over this many pixels, is this near its peak.
constexpr double core_blur = 2;
constexpr float core_share = 0.45F;

Seeds copy_of_seeds(const Seeds& seeds, Context& context) {
  Seeds copy(seeds.grid(), context);
  context.for_rows(seeds.grid(), [&](Index row) {
    std::copy_n(seeds.row(row), seeds.grid().width(), copy.row(row));
  });
  return copy;
}

// Calls `visit(x, row)` for each unmarked pixel of the border. An axis of one pixel has none.
template <class Visit>
void for_free_border(const Seeds& seeds, const Visit& visit) {
  const Grid& grid = seeds.grid();
  const auto at_end = [](Index i, Index size) { return size > 1 && (i == 0 || i == size - 1); };
  for (Index row = 0; row < grid.rows(); ++row) {
    const bool all =
        at_end(row % grid.height(), grid.height()) || at_end(row / grid.height(), grid.depth());
    if (!all && grid.width() == 1) continue;
    for (Index x = 0; x < grid.width(); x += all ? 1 : grid.width() - 1) {
      if (seeds.at(x, row) == unmarked) visit(x, row);
    }
  }
}

// In how many of the eight directions within its slice each pixel meets a background mark.
Planes<std::uint8_t> rays_to_background(const Seeds& seeds, Context& context) {
  const Grid& grid = seeds.grid();
  Planes<std::uint8_t> rays(grid, context);
  Mask meets(grid, context);
  context.for_rows(grid, [&](Index row) { std::fill_n(rays.row(row), grid.width(), 0); });
  for (const Offset way : {Offset{1, 0}, {0, 1}, {1, 1}, {-1, 1}}) {
    for (const int sign : {1, -1}) {
      for (Index i = 0; i < grid.rows(); ++i) {
        const Index row = sign > 0 ? i : grid.rows() - 1 - i;
        const bool has_row = way.y == 0 || i % grid.height() > 0;
        for (Index j = 0; j < grid.width(); ++j) {
          const Index x = sign > 0 ? j : grid.width() - 1 - j;
          const Index from = x - Index{sign} * way.x;
          meets.at(x, row) =
              seeds.at(x, row) == background || (has_row && from >= 0 && from < grid.width() &&
                                                 meets.at(from, row - Index{sign} * way.y));
          rays.at(x, row) += meets.at(x, row) ? 1 : 0;
        }
      }
    }
  }
  return rays;
}

void guess_object(Seeds& seeds, const Features& features, Context& context) {
  const Grid& grid = seeds.grid();
  const auto for_pixels = [&](const auto& visit) {
    for (Index row = 0; row < grid.rows(); ++row) {
      for (Index x = 0; x < grid.width(); ++x) visit(x, row);
    }
  };
  Seeds outside = copy_of_seeds(seeds, context);
  for_free_border(seeds, [&](Index x, Index row) { outside.at(x, row) = background; });
  outside.at(0, 0) = background;
  Unary scores = energy::barrier_costs(features, outside, {.near = 100}, context);
  const Planes<std::uint8_t> rays = rays_to_background(seeds, context);
  Mask unknown(grid, context);
  for_pixels([&](Index x, Index row) { unknown.at(x, row) = outside.at(x, row) == unmarked; });
  const Planes<float> depths = regions::distance_to_clear(unknown, 1, context);
  for_pixels([&](Index x, Index row) {
    // Up to three rays may as well meet a loop from outside, and more than six add nothing.
    const float surrounded = std::clamp(static_cast<float>(rays.at(x, row) - 3), 0.01F, 3.0F);
    scores.at(x, row) = surrounded * depths.at(x, row) * (scores.at(x, row) + 0.01F);
  });
  const Features blurred = features::gaussian_blur(scores, core_blur, context);
  float peak = 0;
  std::int32_t* top = seeds.row(0);
  for_pixels([&](Index x, Index row) {
    if (seeds.at(x, row) != unmarked || blurred.at(x, row) <= peak) return;
    peak = blurred.at(x, row);
    top = &seeds.at(x, row);
  });
  for_pixels([&](Index x, Index row) {
    if (std::min(scores.at(x, row), blurred.at(x, row)) > core_share * peak) {
      seeds.at(x, row) = object;
    }
  });
  *top = object;
}

void guess_background(Seeds& seeds, const Features& features, Context& context) {
  const Unary costs = energy::barrier_costs(features, seeds, {}, context);
  std::vector<float> barriers;
  for_free_border(seeds, [&](Index x, Index row) { barriers.push_back(costs.at(x, row, 1)); });
  if (barriers.empty()) return;
  const auto median = barriers.begin() + std::ssize(barriers) / 2;
  std::ranges::nth_element(barriers, median);
  // Where the object holds most of the border, the median lies on it.
  const float least = std::max(*median, 0.8F * std::ranges::max(barriers));
  for_free_border(seeds, [&](Index x, Index row) {
    if (costs.at(x, row, 1) >= least) seeds.at(x, row) = background;
  });
}

}  // namespace

Seeds complete_marks(const Seeds& seeds, const Features& features, Context& context) {
  require_same_shape(seeds.grid(), "seeds", features.grid(), "features");
  require_up_to(seeds, object, "seeds", context);
  Seeds completed = copy_of_seeds(seeds, context);
  if (seeds.grid().size() == 0) return completed;
  if (!features::bounds_of(seeds, object, context)) guess_object(completed, features, context);
  if (!features::bounds_of(seeds, background, context)) {
    guess_background(completed, features, context);
  }
  return completed;
}

Seeds mark_border(const Seeds& seeds, const Unary& costs, Context& context) {
  require_same_shape(seeds.grid(), "seeds", costs.grid(), "unary");
  if (costs.labels() != 2) throw Error("'unary' has ", costs.labels(), " labels, but needs 2.");
  Seeds marked = copy_of_seeds(seeds, context);
  for_free_border(seeds, [&](Index x, Index row) {
    if (costs.at(x, row, 0) < costs.at(x, row, 1)) marked.at(x, row) = background;
  });
  return marked;
}

}  // namespace kerf::select
