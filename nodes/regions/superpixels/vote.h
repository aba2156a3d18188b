// A mode filter of labels that stops at edges in the features.
#pragma once

#include <kerf/labels.h>

namespace kerf::regions {

// Each of a pixel's 8 neighbours in its slice votes for its own label with the weight
// 1 - (difference / range)^2, or 0 beyond the range. Label 0 neither changes nor spreads.
Labels vote(const Labels& labels, const Planes<float>& features, float range, Context& context);

}  // namespace kerf::regions
