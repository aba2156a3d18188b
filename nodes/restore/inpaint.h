// Fills the unknown pixels of a picture or volume. They start as means from ever coarser copies
// (Gortler et al. 1996). Then the windows round them are sparsified again and again, with a falling
// threshold, which carries edges and fine texture across narrow holes.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::restore {

// Known pixels stay as they are, and `noise` is their standard deviation. The others may be NaN.
Features inpaint(const Features& observed, const Mask& known, double noise, Context& context);

}  // namespace kerf::restore
