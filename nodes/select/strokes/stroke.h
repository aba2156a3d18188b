// A stroke is a connected set of marks of one side.
#pragma once

#include "nodes/select/strokes/crops.h"

namespace kerf::select {

struct Stroke {
  bool for_object;
  std::vector<Cell> cells;
  double share = 1;  // Of all that was drawn, the part that is `cells`.
};

std::vector<Stroke> strokes_in(const Seeds& marks, Context& context);

// The cells of the strokes that are set in `mask`, for the `most` strokes that have the most of
// them, and of one side if that is given. Strokes lie on the grid `all`, and masks on crops of it.
std::vector<Stroke> parts_within(const std::vector<Stroke>& strokes, std::optional<bool> for_object,
                                 const Mask& mask, const Grid& all, std::size_t most);

Region bounds_of(const Stroke& stroke);
Mask drawn(const Stroke& stroke, const Grid& crop, const Grid& all, Context& context);

}  // namespace kerf::select
