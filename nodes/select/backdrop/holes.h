// Where a cut confuses object and shadow.
//
// A hole may lie in the object's own shadow, as that of a mug's handle often does. No cut finds
// it, for like a grey part it is darker than the backdrop and has sharp edges all round.
//
// A smooth patch of the object is such a hole if other parts enclose it, it has the colour of the
// shadows outside and is no darker than they, and it is not just flat grey: its shade varies as in
// a penumbra, or is next to none, or the backdrop's colour is too odd for a part to share.
#pragma once

#include "nodes/select/backdrop/studio_photo.h"

namespace kerf::select {

// `costs` may be null. A patch stays if they forbid the background in it.
Mask open_shadowed_holes(const Mask& mask, const StudioPhoto& photo, const Unary* costs,
                         Context& context);

// A grey object that fades into its own shadow leaves only a sliver of its outline in a cut. Where
// the shadows are far too large for the mask to have cast, their darker part joins it.
Mask with_uncast_shadows(const Mask& mask, const StudioPhoto& photo, Context& context);

}  // namespace kerf::select
