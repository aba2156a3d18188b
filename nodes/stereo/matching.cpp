#include "nodes/stereo/matching.h"

#include <kerf/room.h>

#include "nodes/stereo/pair.h"
#include "nodes/stereo/scanline.h"

namespace kerf::stereo {

Unary matching_costs(const Features& left, const Features& right, int disparities, View view,
                     Context& context) {
  require_pair(left, right, disparities, context);
  const bool is_left = view == View::left;
  const Grid& grid = is_left ? left.grid() : right.grid();
  // With those of the other view, their aggregated copies, and the messages of a solver.
  require_room_for_floats(8, "stereo", grid, disparities);
  Unary costs(grid, disparities, context);
  context.for_rows(grid, [&](Index y) {
    const Scanline own(is_left ? left : right, y, context);
    const Scanline other(is_left ? right : left, y, context);
    for (int d = 0; d < disparities; ++d) {
      match(own, other, 0, grid.width(), is_left ? -d : d, costs.row(y, d));
    }
  });
  return costs;
}

}  // namespace kerf::stereo
