// Where k-means starts. In greedy k-means++ (Arthur and Vassilvitskii 2007) each centre is the best
// of a few samples, drawn in proportion to their squared distance from the centres so far.
#pragma once

#include <kerf/random.h>

#include "nodes/clustering/weighted.h"

namespace kerf::clustering {

enum class Start : std::uint8_t { plus_plus, random };

// Appends distinct samples to `centers` until it is (k, channels), or there are none left. The
// samples must be finite. Of very many, k-means++ first looks at a weighted few thousand.
void add_centers(const Weighted& samples, int k, Start start, Random& random,
                 std::vector<float>& centers, Context& context);

}  // namespace kerf::clustering
