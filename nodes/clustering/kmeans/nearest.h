// Each sample's nearest centre by Euclidean distance, the first of equals.
#pragma once

#include <kerf/labels.h>

#include "nodes/clustering/weighted.h"

namespace kerf::clustering {

// `centers` is (k, channels). Writes whole vectors to the aligned `labels`, and
// returns the weighted sum of the squared distances.
float find_nearest(const Weighted& samples, Strip strip, std::span<const float> centers,
                   std::int32_t* labels);

// Outside the mask the label is k. Throws if a sample inside it is not finite.
Labels assign(const Features& samples, std::span<const float> centers, const Mask* mask,
              Context& context);

}  // namespace kerf::clustering
