// Distances between single points and between histograms.
#pragma once

#include <kerf/value.h>

#include <cmath>
#include <span>

namespace kerf::features {

template <class T>
double squared_distance(const T* a, const T* b, Index channels) {
  double sum = 0;
  for (Index c = 0; c < channels; ++c) sum += (double{a[c]} - b[c]) * (double{a[c]} - b[c]);
  return sum;
}

// Of shares that sum to 1, it is 0 if they are the same, and 1 if no bin has both.
inline double squared_hellinger(std::span<const double> a, std::span<const double> b) {
  double sum = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    sum += a[i] + b[i];
    if (a[i] > 0 && b[i] > 0) sum -= 2 * std::sqrt(a[i] * b[i]);
  }
  return sum / 2;
}

}  // namespace kerf::features
