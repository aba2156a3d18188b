// Otsu's levels of an image, in the image's own numbers.
#pragma once

#include <kerf/labels.h>

namespace kerf::clustering {

// Of the first channel, under the mask if there is one, where it must be finite. A level is the
// highest value in its class. There are fewer than `classes` - 1 if there are too few values.
//
// Every value is tried as a level, unless the data is wider than 16 bits and has more than 32768
// samples. Then the candidates are the edges of 8192 bins and every value near the best of them.
std::vector<double> otsu_levels(const Field& values, const Mask* mask, int classes,
                                Context& context);

}  // namespace kerf::clustering
