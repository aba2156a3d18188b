// Widens a narrow band over hair, fur and blur. See band.h.
#pragma once

#include "nodes/matting/colors.h"
#include "nodes/matting/grays.h"

namespace kerf::matting {

// While a band is being found, these greys stand for pixels that are not in it.
inline constexpr std::uint8_t unmarked_object = 254;
inline constexpr std::uint8_t unmarked_background = 1;
inline constexpr std::uint8_t hidden = 2;  // By the image's own alpha.

inline bool is_unmarked(std::uint8_t gray) {
  return gray == unmarked_object || gray == unmarked_background;
}

// Makes the band lean only slightly wherever it widens it.
void widen_over_wisps(const Colors& colors, std::optional<double> reach, Grays& grays,
                      Context& context);

}  // namespace kerf::matting
