// The least and the greatest of some numbers.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace kerf::features {

struct Extremes {
  // Passes over NaN.
  void operator+=(const Extremes& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
  }
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
};

inline Extremes extremes_of(std::span<const double> values) {
  constexpr std::size_t lanes = 8;  // Apart, they do not wait for each other.
  std::array<double, lanes> low;
  std::array<double, lanes> high;
  low.fill(HUGE_VAL);
  high.fill(-HUGE_VAL);
  for (; values.size() >= lanes; values = values.subspan(lanes)) {
    for (std::size_t i = 0; i < lanes; ++i) low[i] = std::min(low[i], values[i]);
    for (std::size_t i = 0; i < lanes; ++i) high[i] = std::max(high[i], values[i]);
  }
  Extremes found;
  for (std::size_t i = 0; i < lanes; ++i) found += {low[i], high[i]};
  for (const double value : values) found += {value, value};
  return found;
}

}  // namespace kerf::features
