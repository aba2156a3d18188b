// Refuses labels and seeds for which a term has no costs.
#pragma once

#include <kerf/energy.h>
#include <kerf/labels.h>
#include <kerf/strips.h>

namespace kerf::energy {

// Throws unless there is one of the term's labels at each of its pixels.
void require_labelling(const Labels& labels, std::string_view role, const Unary& unary,
                       Context& context);

// Throws unless the strip's seeds are from 0 to `labels`.
void require_seeds(const Seeds& fixed, Strip strip, int labels);

bool has_marks(const Seeds& seeds, Strip strip);

}  // namespace kerf::energy
