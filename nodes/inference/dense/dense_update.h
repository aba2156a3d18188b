// The steps of dense mean field that work on each pixel alone, in place.
#pragma once

#include <kerf/energy.h>
#include <kerf/labels.h>
#include <kerf/strips.h>

namespace kerf::inference {

// sums = sum_weight * sums / totals + smooth_weight * smooth, where null counts as 0.
void mix_messages(float sum_weight, const float* totals, float smooth_weight, const float* smooth,
                  Index size, float* sums);

// Turns the messages of all labels but the first, whose message is what they lack of `total`, into
// costs. `relations` is (L, L), or empty for Potts.
void messages_to_costs(const Unary& unary, std::span<const float> relations, float total,
                       Strip strip, Planes<float>& state);

// `labels` may be null, and `costs` may be `marginals`. Returns the first pixel of the strip that
// has a NaN or no finite least cost, or -1.
Index costs_to_marginals(const Planes<float>& costs, Strip strip, Planes<float>& marginals,
                         Labels* labels);

}  // namespace kerf::inference
