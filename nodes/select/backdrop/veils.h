// Loose hair, fuzz and the gaps between leaves are mostly backdrop. A cut keeps them, for they
// differ from it and are full of edges.
//
// A faint patch is a connected part of the mask that is less than half as far from the backdrop's
// colour as the object around it. It is such a veil if its colours are mixtures of those two. On a
// grey or white backdrop a pale part is that too, so there the patch must also lie open, be crossed
// by many edges, and show the bare backdrop between them.
#pragma once

#include "nodes/select/backdrop/studio_photo.h"

namespace kerf::select {

// `costs` may be null. A pixel stays if they forbid the background there.
Mask without_veils(const Mask& mask, const StudioPhoto& photo, const Unary* costs,
                   Context& context);

}  // namespace kerf::select
