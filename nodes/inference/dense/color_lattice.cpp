#include "nodes/inference/dense/color_lattice.h"

#include <cmath>

namespace kerf::inference {
namespace {

// In widths: the side of the lattice's cubes, and for one channel the step between vertices.
constexpr double cube_side = 1.22;
constexpr double gray_step = 0.5;
constexpr double least_tap = 0.012;  // Leaves 65 taps for colour.

}  // namespace

ColorLattice::ColorLattice(int channels, double width) {
  const auto add_tap = [&](int i, int j, int k, double square, double variance) {
    const double tap = std::exp(-square / (2 * variance));
    if (tap < least_tap) return;
    offsets.push_back(i * key_steps[0] + j * key_steps[1] + k * key_steps[2]);
    taps.push_back(static_cast<float>(tap));
  };
  constexpr int reach = 7;
  for (int i = -reach; i <= reach && channels == 1; ++i) {
    add_tap(i, i, i, std::pow(i * gray_step, 2), 1 - gray_step * gray_step / 3);
  }
  for (int i = -reach; i <= reach && channels > 1; ++i) {
    for (int j = -reach; j <= reach; ++j) {
      for (int k = -reach; k <= reach; ++k) {
        const double square = i * i + j * j + k * k - (i + j + k) * (i + j + k) / 4.0;
        add_tap(i, j, k, square * cube_side * cube_side, 1 - cube_side * cube_side / 6);
      }
    }
  }
  offsets.resize((offsets.size() + 3) / 4 * 4);
  taps.resize(offsets.size());

  for (int i = 0; i < 3; ++i) {
    for (int c = 0; c < channels; ++c) {
      const double gain = channels == 1 ? 1 / gray_step : c == i ? 0 : 1 / cube_side;
      basis[i][c] = static_cast<float>(gain / width);
    }
  }
}

}  // namespace kerf::inference
