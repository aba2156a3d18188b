// The minimum barrier distance from each label's marks as a cost (Strand et al. 2013):
//
//   unary[p, l] = log(1 + B_l(p) / near),   B_l(p) = min over paths of  sum_c (max f_c - min f_c),
//
// where a path leads from a mark of l to p, and the extremes are those along it. Unlike a geodesic
// distance it does not grow over noise or a repeated pattern. Raster sweeps find a path that is
// nearly the best (Zhang et al. 2015).
#pragma once

#include <kerf/energy.h>
#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::energy {

struct BarrierOptions {
  double near = 10;
  int iterations = 2;  // Each is a sweep down and a sweep up.
};

// Every four channels have paths of their own. Costs are finite even for a label without marks.
Unary barrier_costs(const Features& features, const Seeds& seeds, const BarrierOptions& options,
                    Context& context);

}  // namespace kerf::energy
