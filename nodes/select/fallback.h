// What to answer when a cut has smoothed the object, or the background, away.
#pragma once

#include <kerf/labels.h>

namespace kerf::select {

// `mask`, unless that is empty or full: then `fallback`.
const Mask& unless_uniform(const Mask& mask, const Mask& fallback, Context& context);

}  // namespace kerf::select
