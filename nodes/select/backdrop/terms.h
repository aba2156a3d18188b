// An energy whose minimum cut parts objects from a backdrop and the shadows on it.
//
// A colour that is the backdrop's is background. One that no shadow could make of it is object. A
// darker shade of it could be either, and costs next to nothing: it is object where it meets the
// backdrop in a sharp edge, and otherwise follows its neighbours, for a cut is cheap only along
// sharp edges. So a shadow, which fades into the backdrop, goes with it, and a grey part does not.
// Where the border is reached with no edge in between, black and a mild tint count as shades too.
#pragma once

#include <kerf/energy.h>

#include "nodes/select/backdrop/edges.h"

namespace kerf::select {

struct BackdropTerms {
  Unary unary;
  Pairwise pairwise;
};

BackdropTerms backdrop_terms(const Features& colors, const Features& backdrop,
                             const SharpEdges& edges, Context& context);

}  // namespace kerf::select
