// Corrects a mask by strokes, each of which has an effect only near itself.
//
// Where a stroke contradicts the mask it claims a region (stroke_region.h), as if there were no
// other stroke. Each stroke of the other side that lies in that region objects, and takes a part of
// it back, again as if alone. Neither reaches farther than a set distance, so adding a stroke that
// touches none of its own side changes nothing beyond that.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

#include "nodes/select/memo.h"
#include "nodes/select/strokes/crops.h"
#include "nodes/select/strokes/reach.h"

namespace kerf::select {

// By the disputed cells of a stroke, their share of it, and the cells of one that objects, if any.
using KnownRegions = Memo<std::tuple<std::vector<Cell>, double, std::vector<Cell>>, Mask>;

// All lie on one grid. `probability` is the object's, from 0 to 1, and may be null. `known`
// changes only the speed.
Mask correct_mask(const Mask& mask, const Planes<float>* probability, const Features& look,
                  const Seeds& marks, const CorrectionOptions& options, KnownRegions& known,
                  Context& context);

}  // namespace kerf::select
