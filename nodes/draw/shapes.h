// Shapes with hard edges. A pixel is inside if its centre is.
#pragma once

#include <kerf/geometry.h>
#include <kerf/labels.h>

#include <functional>

namespace kerf::draw {

Mask block(const Grid& grid, const Region& region, Context& context);
Mask rectangle(const Grid& grid, const Box& box, Context& context);

// Touches the sides of the box, even those that lie beyond the grid.
Mask ellipse(const Grid& grid, const Box& box, Context& context);

// The pixels within width / 2 of the line through the points.
Mask polyline(const Grid& grid, const Points& points, double width, Context& context);

// Gives the same pixels as runs [begin, end) of a row, which may overlap. The time goes by their
// number, and not by the size of the grid.
void for_polyline_runs(const Grid& grid, const Points& points, double width,
                       const std::function<void(Index row, Index begin, Index end)>& paint);

}  // namespace kerf::draw
