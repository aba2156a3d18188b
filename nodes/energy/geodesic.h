// Geodesic distances from each label's marks as a cost (Price, Morse and Cohen 2010):
//
//   unary[p, l] = log(1 + D_l(p) / near),
//
// where D_l is the least length of a path from a mark of l, over the edges of a pairwise term. An
// edge is longer the cheaper it is to cut. With v = weight * distance, its length is
//
//   flat * distance + 2 log(greatest v / v),
//
// and for contrast_potts the second part is the squared change of colour over its mean. Paths are
// found by raster sweeps (Toivanen 1996), which overrate one that turns back too often.
#pragma once

#include <kerf/energy.h>
#include <kerf/labels.h>

namespace kerf::energy {

struct GeodesicOptions {
  double flat = 0.3;
  double near = 5;
  int iterations = 2;  // Each is a sweep down and a sweep up.
};

// The pairwise term lies on the seeds' grid, and its offsets are steps of at most 1 along each
// axis. Costs are finite even where no path leads.
Unary geodesic_costs(const Pairwise& pairwise, const Seeds& seeds, const GeodesicOptions& options,
                     Context& context);

// The same where a step is as long as  distance * (flat + 1 - P(l)),  with P the probability that
// `tolls` give the label at its ends. A label is then cheap only where pixels that look like it
// lead to its marks.
Unary crossing_costs(const Unary& tolls, const Seeds& seeds, const GeodesicOptions& options,
                     Context& context);

}  // namespace kerf::energy
