// A trimap as bytes: 0 is the background, 255 the object, and all else unknown.
#pragma once

#include "nodes/matting/cells.h"

namespace kerf::matting {

using Grays = Planes<std::uint8_t>;

inline constexpr std::uint8_t undecided = 128;

// A trimap that was made from a mask leans: its unknown pixels are this much lighter than
// `undecided` on the mask and darker off it, depending on how far the mask is to be trusted there.
inline constexpr int slightly = 32;
inline constexpr int firmly = 64;

inline std::uint8_t leaning(bool to_object, int how) {
  return static_cast<std::uint8_t>(to_object ? undecided + how : undecided - how);
}

// That a leaning pixel is the object's, before its colour is seen.
inline float chance_on(bool mask) { return mask ? 0.9F : 0.1F; }

inline Cells between(const Grays& grays, std::uint8_t low, std::uint8_t high, Context& context) {
  return {grays, low, high, context};
}

}  // namespace kerf::matting
