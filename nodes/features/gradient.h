// The gradient after Gaussian smoothing, by central differences, and one-sided ones at the border.
// It is the change over one pixel of the most finely spaced axis.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::features {

struct GradientOptions {
  double sigma = 1;            // As in gaussian_blur.
  const Mask* mask = nullptr;  // What lies outside it has no effect.
};

// One channel: the root of the sum of squares over all channels and axes.
Features gradient_magnitude(const Planes<float>& planes, const GradientOptions& options,
                            Context& context);

// For each channel in turn: d/dx, d/dy and d/dz, as far as the grid has these axes.
Features gradient_components(const Planes<float>& planes, const GradientOptions& options,
                             Context& context);

}  // namespace kerf::features
