// What the pixels of an image file mean as labels, however another tool saved them.
#pragma once

#include <kerf/labels.h>

#include "nodes/io/decode.h"

namespace kerf::io {

// A palette's indices, or else a grey picture's numbers. In a colour picture black is 0, and the
// other colours are 1, 2, ... from the highest #rrggbb down, so red comes before green. A wholly
// transparent pixel counts as black. For seeds in colours, see painted_seeds.h.
Labels read_labels(ImageFile& file, bool are_seeds, Context& context);

}  // namespace kerf::io
