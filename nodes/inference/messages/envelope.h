// to(b) = min over a of  from(a) + slope * (a - b)^2,  in O(L) steps, as the lower envelope of the
// parabolas (Felzenszwalb and Huttenlocher 2012).
#pragma once

#include <kerf/value.h>

#include <cmath>
#include <vector>

namespace kerf::inference {

// In a narrower band, trying every distance in vectors is faster.
inline constexpr int envelope_reach = 64;

// Entries lie `stride` apart. Some may be infinite, but not all.
template <class T>
void lower_envelope(const T* from, Index count, Index stride, double slope, T* to) {
  struct Parabola {
    double centre;
    double height;
    double lowest_from;
  };
  std::vector<Parabola> hull;
  hull.reserve(count);
  for (Index a = 0; a < count; ++a) {
    Parabola next{static_cast<double>(a), from[a * stride], -HUGE_VAL};
    if (std::isinf(next.height)) continue;
    for (; !hull.empty(); hull.pop_back()) {
      const Parabola& last = hull.back();
      const double rise = next.height - last.height;
      next.lowest_from = (next.centre + last.centre) / 2;
      if (rise != 0) next.lowest_from += rise / (2 * slope * (next.centre - last.centre));
      if (next.lowest_from > last.lowest_from) break;
    }
    if (hull.empty()) next.lowest_from = -HUGE_VAL;
    hull.push_back(next);
  }
  for (Index b = count - 1; b >= 0; --b) {
    while (hull.back().lowest_from > static_cast<double>(b)) hull.pop_back();
    const double distance = static_cast<double>(b) - hull.back().centre;
    to[b * stride] = static_cast<T>(hull.back().height + slope * distance * distance);
  }
}

}  // namespace kerf::inference
