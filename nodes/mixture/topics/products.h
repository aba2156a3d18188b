// The matrix products of topic models, on tables with a document in each lane. A table's length
// must be a multiple of `document_block`.
#pragma once

#include <kerf/strips.h>

namespace kerf::mixture {

inline constexpr Index document_block = 64;

// to[b] = sum_a matrix[b][a] * from[a], for each document of the strip.
void combine(const Planes<float>& from, std::span<const float> matrix, Strip strip,
             Planes<float>& to);

// sums[i][j] += sum over the strip's documents of a[i] * b[j].
void correlate(const Planes<float>& a, const Planes<float>& b, Strip strip, double* sums);

// Replaces each probability p by count / p. Returns the sum of count * ln p.
double divide_counts(const Planes<float>& counts, Strip strip, Planes<float>& probabilities);

}  // namespace kerf::mixture
