// An 8-bit picture of any field, chosen by its type.
#pragma once

#include <kerf/image.h>

namespace kerf::refine {

// A volume shows its middle slice, and a table is one row.
//
//   image      as it is                     labels, seeds   a colour for each, and black for 0
//   mask       white on black               unary           of 2 labels: orange where 1 is cheaper,
//   pairwise   the mean weight, from 0                      blue where 0 is, white at a tie;
//   other      stretched over its range                     of more: the cheapest label's colour
Image picture(const Value& field, Context& context);

}  // namespace kerf::refine
