// One pass over each term of an energy, which checks it and finds what decides how to round it.
#pragma once

#include "nodes/maxflow/window.h"

namespace kerf::maxflow {

struct WeightSurvey {
  double bound = 0;  // The weights of no pixel's edges add up to more.
  double least = std::numeric_limits<double>::infinity();  // Of those above 0.
  bool uniform = true;  // Whether each offset has just one weight.
};

// Throws if a weight or an offset is not allowed.
WeightSurvey survey_weights(const Pairwise& pairwise, Context& context);

struct CostSurvey {
  Window window;          // Label 1 is forbidden everywhere outside.
  Index free = 0;         // Pixels that may take either label.
  Index indifferent = 0;  // Of those, the ones whose costs are equal,
  Index faint = 0;        // and the ones whose costs differ, but by less than `faint`.
};

// Throws if a cost is not allowed.
CostSurvey survey_costs(const Unary& unary, float faint, Context& context);

}  // namespace kerf::maxflow
