// The responses of the filters in filter_bank.h to the first channel, and their local energy. What
// lies outside the mask, which may be null, has no effect.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

#include "nodes/features/filter_bank.h"

namespace kerf::features {

Features texture_responses(const Planes<float>& gray, const Mask* mask, Context& context);

// What tells textures apart (Malik and Perona 1990), with the contrast normalisation of Heeger
// (1992):
//
//   G * (100 |r_i| / (2 + mean_j |r_j|)),  where G is a Gaussian of sigma `window`.
//
// Without the division, clusters would be rings around the strongest edges. The result is smooth,
// so it is computed in cells of up to 0.6 sigma and interpolated.
inline constexpr double texture_window = 8;
Features texture_energy(const Planes<float>& gray, double window, const Mask* mask,
                        Context& context);
// The same, before it is interpolated.
Features texture_cells(const Planes<float>& gray, double window, const Mask* mask,
                       Context& context);

}  // namespace kerf::features
