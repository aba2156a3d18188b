// A Gaussian of the difference of two colours, by way of a lattice (Adams, Baek and Davis 2010):
//
//   exp(-|a - b|^2 / 2 width^2)  ~  sum_uv  share(a, u) * tap(u - v) * share(b, v),
//
// where a colour shares itself among the four vertices of its tetrahedron in the body-centred cubic
// lattice. The taps are a Gaussian that is narrower by the variance that the sharing adds. They are
// applied in one go and not axis by axis, which would lose all that passes an unused vertex.
#pragma once

#include <kerf/value.h>

namespace kerf::inference {

struct ColorLattice {
  // A vertex's key is the dot product of its coordinates with these, modulo 2^32.
  static constexpr std::array<std::int32_t, 3> key_steps{1, 1619, 1619 * 1619};

  // For 1 to 3 channels.
  ColorLattice(int channels, double width);

  // Row i gives a colour's coordinate i.
  std::array<std::array<float, 3>, 3> basis{};
  // Each tap's difference of keys, and its weight. Their number is a multiple of 4.
  std::vector<std::int32_t> offsets;
  std::vector<float> taps;
};

}  // namespace kerf::inference
