// The sum of two unary terms.
#pragma once

#include <kerf/energy.h>

namespace kerf::energy {

// a + weight * b. A label that either term forbids stays forbidden, whatever the weight. The
// sum is in doubles unless both are floats.
Unary add(const Unary& a, const Unary& b, double weight, Context& context);

}  // namespace kerf::energy
