// The energy of a labelling, strip by strip, for Energy::evaluate().
#pragma once

#include <kerf/energy.h>
#include <kerf/labels.h>
#include <kerf/strips.h>

#include "nodes/energy/label_costs.h"

namespace kerf::energy {

// What the pixels of a strip pay by the float planes, and what the edges that leave it do. The
// label costs are a formula.
double unary_sum(const Unary& unary, const Labels& labels, Strip strip);
double pairwise_sum(const Pairwise& pairwise, const LabelCosts& costs, const Labels& labels,
                    Strip strip);

}  // namespace kerf::energy
