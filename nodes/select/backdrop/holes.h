// Where a cut confuses object and shadow.
//
// A hole may lie in the object's own shadow, as that of a mug's handle often does. No cut finds
// it, for like a grey part it is darker than the backdrop and has sharp edges all round.
//
// A smooth patch of the object is such a hole if other parts enclose it, it has the colour of the
// shadows outside and is no darker than they, and it is not just flat grey: its shade varies as in
// a penumbra, or is next to none, or the backdrop's colour is too odd for a part to share.
#pragma once

#include <kerf/energy.h>
#include <kerf/image.h>
#include <kerf/labels.h>

#include <algorithm>

namespace kerf::select {

struct StudioPhoto {
  const Features& colors;
  const Features& backdrop;
  const Features& sharpness;  // These two are as in SharpEdges.
  double noise;
};

// Whether `test(x, y)` holds `reach` pixels to the left, to the right, above or below.
template <class Test>
bool any_around(const Grid& grid, Index x, Index y, Index reach, const Test& test) {
  return test(std::max<Index>(x - reach, 0), y) || test(std::min(x + reach, grid.width() - 1), y) ||
         test(x, std::max<Index>(y - reach, 0)) || test(x, std::min(y + reach, grid.height() - 1));
}

// `costs` may be null. A patch stays if they forbid the background in it.
Mask open_shadowed_holes(const Mask& mask, const StudioPhoto& photo, const Unary* costs,
                         Context& context);

// A grey object that fades into its own shadow leaves only a sliver of its outline in a cut. Where
// the shadows are far too large for the mask to have cast, their darker part joins it.
Mask with_uncast_shadows(const Mask& mask, const StudioPhoto& photo, Context& context);

}  // namespace kerf::select
