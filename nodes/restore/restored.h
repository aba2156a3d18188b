// Takes a restored picture back to the numbers of its file.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::restore {

// `observed` are the colours that were made from `image`. The result has the image's dtype, levels
// and alpha, and its very numbers where a known pixel's estimate is what was observed. `known` may
// be null.
Image restored_image(const Image& image, const Features& observed, const Features& estimate,
                     const Mask* known, Context& context);

}  // namespace kerf::restore
