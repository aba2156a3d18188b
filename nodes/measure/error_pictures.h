// 8-bit pictures of where a result is wrong. Orange is too much and blue too little, which the
// colour-blind can tell apart too. A `scored` mask may be null.
#pragma once

#include <kerf/geometry.h>
#include <kerf/image.h>

#include "nodes/measure/mask_scores.h"

namespace kerf::measure {

// White on the object, black on the background and grey where nothing is scored.
Image truth_picture(const Labels& truth, const Agreement& read_as, Context& context);

// What is right is grey, and the background is darker outside `box`.
Image mask_errors(const Mask& mask, const Labels& truth, const Agreement& read_as,
                  const Region& box, Context& context);

// Orange where the labels differ.
Image label_errors(const Labels& found, const Labels& truth, const Mask* scored, Context& context);

// The boundaries of both. A true one is brighter the more truths have it.
Image boundary_errors(const Labels& found, const std::vector<Labels>& truths, const Mask* scored,
                      Context& context);

// For errors from -1 to 1, with NaN where nothing is scored.
Image signed_errors(const Planes<float>& errors, Context& context);

}  // namespace kerf::measure
