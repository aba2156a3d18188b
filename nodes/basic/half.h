// IEEE 754 floats of 16 bits. The io plugin includes this too.
#pragma once

#include <cmath>
#include <cstdint>

namespace kerf {

inline float from_half(std::uint16_t bits) {
  const int exponent = bits >> 10 & 31;
  const auto fraction = static_cast<float>(bits & 1023);
  float size = std::ldexp(exponent > 0 ? 1024 + fraction : 2 * fraction, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? HUGE_VALF : std::nanf("");
  return bits >= 0x8000 ? -size : size;
}

}  // namespace kerf
