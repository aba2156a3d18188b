// Another tool's idea of the object, as a term of a cut-out's energy.
#pragma once

#include <kerf/energy.h>
#include <kerf/geometry.h>
#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::select {

struct Prior {
  Planes<float> probability;  // 0 outside the box.
  Mask guess;                 // Where that is above a half. It is never empty.
  Seeds fixed;                // Background outside the box.
};

// `prior` covers the image, at any size. It holds a mask, probabilities or logits, in its alpha if
// that varies. The result lies on a thumbnail's grid around the object. `box` may be null.
Prior read_prior(const Image& prior, const Grid& image, const Box* box, Index max_pixels,
                 Context& context);

// The object's advantage at a pixel is  |2 p - 1| * 4 (d - bias) / spread,  within limits, where d
// is its signed distance into the prior's outline. The bias and spread are the median and the
// median deviation of d along the outline of `mask`, the best cut so far. So a prior that mostly
// lies on the image's edges is also trusted where there are none, and a loose one is not. Without a
// mask, which may be null, the prior is taken to be loose.
Unary prior_costs(const Planes<float>& probability, const Mask* mask, Context& context);

}  // namespace kerf::select
