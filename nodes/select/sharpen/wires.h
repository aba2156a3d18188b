// Follows thin parts outwards from the object: wires, legs and antennae, which a coarser grid could
// not show, or which a cut found too dear for their length.
//
// A piece is a connected crest of ridges.h, and a wire is a tree of pieces with short gaps between
// them, which begins near the object. It joins the object if its evidence, less the cost of its
// gaps, adds up to enough. Only what leads away from the object counts. A piece that goes on
// through certain background, or out of the picture, is a line that passes behind.
#pragma once

#include "nodes/select/sharpen/level.h"

namespace kerf::select {

void follow_wires(Level& level, Context& context);

}  // namespace kerf::select
