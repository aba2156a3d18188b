// The contrast-sensitive Potts term (Boykov and Jolly 2001; Rother, Kolmogorov and Blake 2004):
//   weight[p, q] = k1 + gamma * exp(-beta |c_p - c_q|^2) / distance(p, q),
//   beta = 1 / (2 * mean |c_p - c_q|^2)  over all edges, or 0 for a flat image.
#pragma once

#include <kerf/energy.h>
#include <kerf/image.h>

namespace kerf::energy {

struct ContrastOptions {
  double gamma = 50;
  double k1 = 0;
  bool diagonals = true;  // 8 neighbours rather than 4; in a volume, 26 rather than 6.
};

// Distances are in units of the grid's smallest spacing. An edge that leaves the grid weighs 0.
Pairwise contrast_potts(const Features& features, const ContrastOptions& options, Context& context);

struct RelativeContrastOptions {
  ContrastOptions plain;
  double sigma = 4;  // In pixels.
  double sharpness = 1;
};

// The same with each |c_p - c_q| divided by how much the colours change around p, so that an edge
// within a texture counts for less than a faint one between plain areas:  the mean |c_p - c_q|
// under a Gaussian of `sigma`, plus a fifth of its root mean square over the grid. Beta is
// `sharpness` times the usual.
Pairwise relative_potts(const Features& features, const RelativeContrastOptions& options,
                        Context& context);

}  // namespace kerf::energy
