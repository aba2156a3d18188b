#include "nodes/stereo/occlusions.h"

#include <kerf/room.h>
#include <kerf/strips.h>

#include <cmath>

namespace kerf::stereo {

Checked cross_check(const Labels& left, const Labels& right, Context& context) {
  const Grid& grid = left.grid();
  require_same_shape(right.grid(), "right", grid, "left");
  Checked checked{Labels(grid, context), Mask(grid, context)};
  context.for_rows(grid, [&](Index y) {
    constexpr std::int32_t none = std::numeric_limits<std::int32_t>::max();
    const std::int32_t* given = left.row(y);
    std::int32_t* filled = checked.disparity.row(y);
    bool* failed = checked.occluded.row(y);
    std::int32_t nearest = none;
    for (Index x = 0; x < grid.width(); ++x) {
      const Index match = x - given[x];
      failed[x] = match < 0 || match >= grid.width() || right.at(match, y) != given[x];
      filled[x] = nearest = failed[x] ? nearest : given[x];
    }
    nearest = none;
    for (Index x = grid.width() - 1; x >= 0; --x) {
      nearest = failed[x] ? nearest : given[x];
      filled[x] = std::min(filled[x], nearest);
      if (filled[x] == none) filled[x] = given[x];
    }
  });
  return checked;
}

Unary distance_costs(const Labels& given, int labels, const Mask* doubtful, float doubt, float cap,
                     Context& context) {
  const Grid& grid = given.grid();
  if (doubtful != nullptr) require_same_shape(doubtful->grid(), "doubtful", grid, "labels");
  require_room_for_floats(1, "a unary term", grid, labels);
  Unary costs(grid, labels, context);
  for_strips(grid, context, [&](Strip strip) {
    StripBuffer<float> centres;
    StripBuffer<float> weights;
    for (Index x = 0; x < strip.size; ++x) {
      centres[x] = static_cast<float>(strip.of(given)[x]);
      weights[x] = doubtful != nullptr && strip.of(*doubtful)[x] ? doubt : 1;
    }
    for (int label = 0; label < labels; ++label) {
      float* to = strip.of(costs, label);
      for (Index x = 0; x < strip.size; ++x) {
        to[x] = weights[x] * std::min(std::abs(centres[x] - static_cast<float>(label)), cap);
      }
    }
  });
  return costs;
}

}  // namespace kerf::stereo
