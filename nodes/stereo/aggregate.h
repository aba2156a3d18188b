// Edge-aware averaging of costs, in a time that does not depend on its reach (after Gastal and
// Oliveira 2011, and Yang 2012). A pixel's weight at another is the product of
//   exp(-1 / spatial - d / range)
// over the steps between them, first along its row and then along the other's column, where d is
// the largest difference of the guide's channels across a step.
#pragma once

#include <kerf/energy.h>
#include <kerf/image.h>

namespace kerf::stereo {

struct AggregateOptions {
  double spatial = 10;
  double range = 20;
};

// Along a row, the average ends this many pixels away.
inline constexpr Index aggregate_reach = 31;

// For finite costs on a picture.
Unary aggregate(const Unary& costs, const Features& guide, const AggregateOptions& options,
                Context& context);

}  // namespace kerf::stereo
