// The prior of a restoration: a Markov random field whose cliques are windows of 8x8 pixels, each
// of which pays for its cosine coefficients other than 0. One step of half-quadratic splitting
// drops the small coefficients of every window, and averages the windows that cover a pixel. The
// fewer a window has left, the more it counts.
//
// The transform also runs across up to four channels, or slices of a grey volume. For RGB, that
// gives luma and two opponent colours.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::restore {

inline constexpr int window_side = 8;

struct SparsifyOptions {
  double threshold = 0;  // White noise has coefficients of its own standard deviation.
  int row_step = 1;      // Windows start in every column, and in every such row. It divides 8.
  int phase = 0;         // Shifts those rows, and the groups of slices.
  // An earlier result, which makes this a Wiener filter: where it has the coefficient c, the
  // image's is multiplied by  c^2 / (c^2 + threshold^2).
  const Features* pilot = nullptr;
  float stride = 1;            // The result is  from + stride * (sparse - from).
  const Mask* kept = nullptr;  // Where it is set, `to` is left as it is.
};

// `from` is finite, and is mirrored about its border. `to` is other memory of the same shape.
void sparsify(const Features& from, const SparsifyOptions& options, Features& to, Context& context);

// Removes white noise of that standard deviation: a step with a threshold is the pilot of a second
// one. At 0 it gives the image itself.
Features denoise(const Features& image, double noise, Context& context);

}  // namespace kerf::restore
