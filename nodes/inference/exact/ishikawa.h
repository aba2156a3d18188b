// The exact minimum for ordered labels, where each edge's table has
//   V(a, b) + V(a - 1, b - 1) <= V(a - 1, b) + V(a, b - 1),
// as a convex function of a - b does. It is one cut over the variables [l_p >= k] (Ishikawa 2003;
// Schlesinger and Flach 2006).
#pragma once

#include "nodes/inference/solver.h"

namespace kerf::inference {

// A linear term takes L - 1 links for each edge, and a quadratic one the square of that.
inline constexpr Index max_ishikawa_links = Index{1} << 23;

// Nothing if a table is not like that or not finite, or if there would be more links.
std::optional<Labels> solve_convex(const Energy& energy, Context& context);

}  // namespace kerf::inference
