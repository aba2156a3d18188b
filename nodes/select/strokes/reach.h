// How far corrective strokes have an effect.
#pragma once

#include <kerf/geometry.h>
#include <kerf/labels.h>

namespace kerf::select {

struct CorrectionOptions {
  const Box* box = nullptr;  // On the image. Outside it only the marked pixels change.
  double reach = 0.235;  // As a share of the diagonal of the box, or else of that around the mask.
};

// In the mask's pixels. An empty mask has no size of its own, and takes that of its grid.
double reach_of(const Mask& mask, const CorrectionOptions& options, Context& context);

// The mask's own cells, and more of the same until they cover all that the image's `marks` can
// change. Only beyond a million cells do they get larger.
Grid grid_for_correction(const Mask& mask, const Seeds& marks, const CorrectionOptions& options,
                         Context& context);

}  // namespace kerf::select
