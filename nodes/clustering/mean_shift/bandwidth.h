// Bandwidths for mean shift, estimated from a fixed sample of the data. They are always positive.
#pragma once

#include "nodes/clustering/mean_shift/mean_shift.h"

namespace kerf::clustering {

// For feature space: the mean radius within which a sample has a fifth of the others. A Gaussian of
// half that sigma has about the same variance.
double estimate_bandwidth(const Features& samples, Kernel kernel, Context& context);

// For the range of the joint domain: what lies above noise and fine texture, judged by the
// differences between neighbours, and is not negligible beside those between distant pixels.
double estimate_range(const Features& samples, const Mask* mask, Context& context);

}  // namespace kerf::clustering
