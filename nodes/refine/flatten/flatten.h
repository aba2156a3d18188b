// Background flattening. The image is smoothed and freed of uneven light (light.h). A top-hat
// (Meyer 1979) then takes away all that is wider than the objects.
#pragma once

#include <kerf/labels.h>

#include <optional>

namespace kerf::refine {

// What is absent is found from a sample of the image. Lengths are in pixels along the most finely
// spaced axis.
struct FlattenOptions {
  std::optional<bool> bright{};    // Whether the objects are.
  std::optional<double> radius{};  // If it is given, the top-hat alone does the work.
  std::optional<double> smooth{};
  const Mask* mask = nullptr;
};

struct Flattened {
  Planes<float> contrast;  // At least 0, for dark objects too.
  double level;            // Otsu's, but clear of the noise and of what is left of the light.
  double typical_radius;
};

Flattened flatten(const Planes<float>& image, const FlattenOptions& options, Context& context);

}  // namespace kerf::refine
