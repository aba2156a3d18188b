// Corrects a mask by strokes, each of which has an effect only near itself.
//
// A stroke is a connected set of marks of one side. Where it contradicts the mask it takes a region
// (stroke_region.h), as if there were no other stroke. Each stroke of the other side that lies in
// that region then takes a part of it back, again as if alone. Neither reaches farther than a set
// distance, so adding a stroke that touches none of its own side changes nothing beyond that.
#pragma once

#include <kerf/geometry.h>
#include <kerf/image.h>
#include <kerf/labels.h>

#include "nodes/select/memo.h"
#include "nodes/select/strokes/crops.h"

namespace kerf::select {

// By the disputed cells of a stroke, their share of it, and the cells of one that objects, if any.
using KnownRegions = Memo<std::tuple<std::vector<Cell>, double, std::vector<Cell>>, Mask>;

struct CorrectionOptions {
  const Box* box = nullptr;  // On the image. Outside it only the marked pixels change.
  double reach = 0.235;  // As a share of the diagonal of the box, or else of that around the mask.
};

// The mask's own cells, and more of the same until they cover all that the image's `marks` can
// change. Only beyond a million cells do they get larger.
Grid grid_for_correction(const Mask& mask, const Seeds& marks, const CorrectionOptions& options,
                         Context& context);

// All lie on one grid. `probability` is the object's, from 0 to 1, and may be null. `known`
// changes only the speed.
Mask correct_mask(const Mask& mask, const Planes<float>* probability, const Features& look,
                  const Seeds& marks, const CorrectionOptions& options, KnownRegions& known,
                  Context& context);

}  // namespace kerf::select
