// From a rough mask to an exact one, on grids that double up to the image's own (Lombaert et al.
// 2005). Each follows wires and cuts a band of a few pixels along the outline, so the work goes by
// the outline's length, and a smaller copy of the image passes through the same steps.
#pragma once

#include <kerf/geometry.h>

#include "nodes/select/sharpen/outline_cut.h"

namespace kerf::select {

struct SharpenOptions {
  const Box* box = nullptr;
  // 1 on certain background and 2 on the certain object. With them, the box only says where to
  // look, and they must mark what lies outside it. A volume's box counts only through them.
  const Seeds* fixed = nullptr;
  double gamma = 2;
  std::optional<Levels> levels{};  // The image's own if absent.
};

// `rough` lies on any grid of the image, placed or plain. A volume is cut as by `snap`. `known`
// changes only the speed.
Mask sharpen(const Mask& rough, const Image& photo, const SharpenOptions& options,
             KnownTiles& known, Context& context);

}  // namespace kerf::select
