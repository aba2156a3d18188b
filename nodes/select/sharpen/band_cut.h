// A minimum cut in a band along the boundaries between labels (Li et al. 2004).
//
// Each pixel of the band chooses between its label and one rival, so a single cut serves any number
// of labels. It minimises
//
//   sum_p -log density(f_p | pixels around p with label l_p)
//     + sum_pq gamma * exp(-|f_p - f_q|^2 / (2 m)) / distance(p, q) * [l_p != l_q],
//
// where m is the mean |f_p - f_q|^2 in the band. A neighbour that chooses between two other labels
// is taken to keep the one it has.
#pragma once

#include <kerf/energy.h>
#include <kerf/labels.h>
#include <kerf/strips.h>

#include <functional>

namespace kerf::select {

// Any band, and any costs in the place of the densities. Strips are asked for in parallel.
struct BandTerms {
  // Gives each pixel its rival, or outside the band its own label. Returns how many have a rival.
  std::function<Index(Strip, Labels& rivals)> rivals;
  // What the rival costs more than the pixel's own label, in nats.
  std::function<void(Strip, const Labels& rivals, float m, StripBuffer<float>& odds)> odds;
};

void cut_band(const Planes<float>& features, const BandTerms& terms, double gamma, Labels& labels,
              Context& context);

// The band has the pixels that meet another label `reach` away, but for those that are `fixed`,
// which may be null. A pixel has 8 neighbours, and a voxel 6. All lie on one grid.
void cut_band(const Planes<float>& features, const Seeds* fixed, Offset reach, double gamma,
              Labels& labels, Context& context);

}  // namespace kerf::select
