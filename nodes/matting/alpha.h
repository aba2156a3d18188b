// Alpha mattes and trimaps as values: how they are read, and made from a mask alone.
#pragma once

#include "nodes/matting/colors.h"
#include "nodes/matting/grays.h"

namespace kerf::matting {

inline Image as_image(const Planes<float>& alpha) { return Image(alpha, false, Levels{0, 1}); }
inline Trimap as_trimap(const Grays& grays) { return Trimap(Image(grays)); }

// From 0 to 1: a picture's alpha channel if that varies, and otherwise its first colour. Floats
// that state no levels are clipped to that range. Throws at a NaN.
Planes<float> read_alpha(const Image& matte, Context& context);

// What the image's own alpha hides is background.
Grays read_trimap(const Trimap& trimap, const Image& image, Context& context);

// Times the image's own alpha, if it has any.
Planes<float> with_own_alpha(const Planes<float>& alpha, const Colors& colors, Context& context);

// The pixels of a mask that are at most `inward` from a clear one, and the clear ones that are at
// most `outward` from it, but for those that are marked. `fixed` may be null.
struct Margin {
  const Mask& mask;
  const Seeds* fixed;
  double inward;
  double outward;
};

// Unknown in the margin.
Grays trimap_of(const Margin& margin, Context& context);

// Rises smoothly from 0 to 1 across the margin.
Planes<float> feathered(const Margin& margin, Context& context);

}  // namespace kerf::matting
