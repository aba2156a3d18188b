// Parts of an object that have the backdrop's very colour, and so are cut as holes.
//
// A true hole's rim is an outline, and as sharp as the outer one. A highlight fades into the object
// instead. A white label on white has a sharp rim, but islands of print inside it.
#pragma once

#include <kerf/energy.h>
#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::select {

// `sharpness` is as in SharpEdges. `costs` may be null; a hole stays if they forbid the object in
// it.
Mask fill_false_holes(const Mask& mask, const Features& sharpness, const Unary* costs,
                      Context& context);

}  // namespace kerf::select
