// The features that clustering works on, in one call: a colour space or texture, then smoothing,
// standardising and principal components, and last the position.
#pragma once

#include <kerf/labels.h>

#include "nodes/features/recipe.h"

namespace kerf::features {

struct DescribeOptions {
  std::string kind = "rgb";  // gray, rgb, lab, luv, hsv (as the hexcone) or texture.
  double smooth = 0;         // A sigma, as in gaussian_blur.
  bool standardize = false;
  int components = 0;  // How many principal ones to keep. 0 leaves the channels as they are.
  // At 1, the image's longest side is as long as from black to white. With `standardize`, it has a
  // deviation of 1.
  double position = 0;
  std::optional<double> white{};
  const Mask* mask = nullptr;
  std::optional<Recipe> recipe{};  // Takes the place of all but `white`, `mask` and `max_pixels`.
  std::optional<Index> max_pixels{};  // For `describe` alone. See ReplayOptions.
};

Features describe(const Image& image, const DescribeOptions& options, Context& context);

// A table of the samples of all the images, or of `max_samples` of them, on one scale and with one
// recipe.
Features describe_all(std::span<const Image> images, const DescribeOptions& options,
                      Index max_samples, Context& context);

}  // namespace kerf::features
