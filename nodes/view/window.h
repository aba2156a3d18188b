// The part of a picture that a screen shows, in cells of `step` by `step` pixels.
#pragma once

#include <kerf/geometry.h>
#include <kerf/image.h>
#include <kerf/labels.h>

#include <algorithm>

namespace kerf::view {

struct Window {
  // Without a box, the whole picture. Throws unless the grid is that of a picture.
  Window(Grid of, const Box* box, Index cell);

  // The last cell of a row or column may be cut short.
  Index cells(int axis) const { return (region.end[axis] - region.begin[axis] + step - 1) / step; }
  // The pixel that stands for a cell.
  Index middle(int axis, Index cell) const {
    return std::min(region.begin[axis] + cell * step + step / 2, region.end[axis] - 1);
  }
  // The picture's own grid, if the window is all of it at a step of 1.
  Grid grid() const;

  Grid picture;
  Region region;
  Index step;
};

// Both take a value on any grid: a thumbnail lies in its place, and another shape in the middle.

// The mean of each cell of an 8-bit image, as RGB. It has alpha if the image has, or is on another
// grid.
Image window_pixels(const Image& image, const Window& window, Context& context);

// The label in the middle of each cell, as rows of (end, label): each run reaches from the end of
// the one before it, or from 0 if that ended a row.
Array window_runs(const Field& labels, const Window& window, Context& context);

}  // namespace kerf::view
