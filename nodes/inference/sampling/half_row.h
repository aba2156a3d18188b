// The update of the even or the odd pixels of one row, which share no edge.
#pragma once

#include "nodes/inference/sampling/site_updates.h"

namespace kerf::inference {

// Each pointer is to a run with an element for each of those pixels, side by side, and with room
// for whole vectors. Labels are held as floats.
struct HalfRow {
  struct Neighbours {
    const float* labels;
    const float* weights;  // 0 where there is no edge.
    bool are_origins;
  };

  Index size = 0;
  float* labels = nullptr;
  const float* unary = nullptr;  // A run for each label, `pitch` apart.
  double* tallies = nullptr;     // The same.
  Index pitch = 0;
  Index ahead = 0;  // From those runs to the ones that are likely to be next.
  std::array<Neighbours, 26> neighbours{};
  int neighbour_count = 0;
};

struct HalfRowCosts {
  int labels;
  energy::LabelCosts::Kind kind;
  float slope;
  float cap;
  std::vector<float> matrix;  // Only for that kind.
};

// `scratch` has room for a vector for each label.
void update_half_row(const HalfRow& row, const HalfRowCosts& costs, const SiteSweep& sweep,
                     float* scratch);

}  // namespace kerf::inference
