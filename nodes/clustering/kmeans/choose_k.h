// How many clusters there are, by the Bayesian information criterion of round Gaussians of one
// size, each with its own samples (Pelleg and Moore 2000).
#pragma once

#include "nodes/clustering/kmeans/kmeans.h"

namespace kerf::clustering {

// Tries each number from 1 to `options.k` on at most 32768 of the samples, which must be finite.
int choose_k(const Features& samples, KMeansOptions options, Context& context);

}  // namespace kerf::clustering
