// Gives a bare array, as other programs save them, the type that a port wants.
#pragma once

#include "nodes/basic/axes.h"

namespace kerf::basic {

struct Wanted {
  std::string type = "any";
  // Of a field. Its `axes` are a letter for each axis of the array; n is x. If there are
  // none, the order is z, y, x, c. Then labels have no c but one of length 1, a unary always has,
  // and any other type has if there are four axes, or three of which the last is at most 4 long.
  Picks picks;
};

// A number, a box, points, a field with its grid, or the array itself. A type that is not the SDK's
// is taken for a kind of field.
Value as_wanted(const Array& array, const Wanted& wanted, const std::string& path,
                Context& context);

}  // namespace kerf::basic
