// The line where a wall meets a table: a step in colour that the left and the right border share.
// Each border's colours are fitted by least squares with  a + b y + c y^2 + d below(y).
#pragma once

#include <kerf/image.h>

#include <cmath>

namespace kerf::select {

struct Horizon {
  float y;      // At x = 0. Pixel centres are at whole numbers.
  float slope;  // dy / dx.
  float softness;

  // From -1/2 on the wall to 1/2 on the table, much as tanh(distance / softness) / 2.
  float below(float at_x, float at_y) const {
    const float t = (at_y - y - slope * at_x) / softness;
    const float odd = t * (1 + 0.28F * t * t);
    return 0.5F * odd / std::sqrt(1 + odd * odd);
  }
};

std::optional<Horizon> find_horizon(const Features& colors);

}  // namespace kerf::select
