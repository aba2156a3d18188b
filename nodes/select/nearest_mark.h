// A rough cut-out from marks alone: each pixel sides with the mark that it reaches over the least
// change of colour (Criminisi, Sharp and Blake 2008). It is only a first guess, so it works on a
// coarse copy of bounded size.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::select {

struct NearestMarkOptions {
  bool from_border = false;  // Whether the edge of the grid counts as background.
  Index max_cells = 8192;    // Of the coarse copy.
};

// Marked pixels keep their side.
Mask nearest_mark(const Features& colors, const Seeds& seeds, const NearestMarkOptions& options,
                  Context& context);

}  // namespace kerf::select
