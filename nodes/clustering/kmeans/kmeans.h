// Lloyd's k-means (Lloyd 1982). Finds a local minimum of  sum_p min_i |p - c_i|^2.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

#include "nodes/clustering/kmeans/seeding.h"

namespace kerf::clustering {

struct KMeansOptions {
  int k = 8;
  int max_iterations = 100;
  double tolerance = 1e-4;  // Stop when the objective falls by less than this fraction.
  std::uint64_t seed = 0;
  Start start = Start::plus_plus;
  int restarts = 1;  // How many runs to take the best of.
};

struct Centers {
  std::vector<float> centers;   // (k, channels)
  std::vector<double> history;  // The objective at the start, and after each round.
};

// Returns fewer than k centres when there are fewer than k distinct samples, which must be finite.
Centers learn_centers(const Weighted& samples, const KMeansOptions& options, Context& context);

struct Clustering {
  Labels labels;               // Each sample's nearest centre.
  std::vector<float> centers;  // (k, channels)
  double objective;
};

// Checks the samples, learns the centres and assigns the labels.
Clustering kmeans(const Features& samples, const KMeansOptions& options, Context& context);

}  // namespace kerf::clustering
