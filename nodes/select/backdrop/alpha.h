// A photo whose backdrop is transparent, because it has been cut out before.
#pragma once

#include <kerf/energy.h>
#include <kerf/image.h>

namespace kerf::select {

// Ties what is transparent in the image to the background, in the costs on its thumbnail. If that
// is a quarter of the border, it ties all else to the object, and returns true.
bool follow_alpha(const Image& image, Unary& costs, Context& context);

}  // namespace kerf::select
