// Pictures in which each label has one colour. Outside the mask, which may be null, they are black.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::refine {

using Color = std::array<std::uint8_t, 3>;

// Black for 0.
Color label_color(std::int32_t label);

// 8-bit RGB. The label `first` takes the first colour, and the one before it is black.
Image label_colors(const Labels& labels, std::int32_t first, const Mask* mask, Context& context);

// 8-bit grey or RGB: each label in the mean of its pixels, as eight_bit shows them.
Image mean_colors(const Image& image, const Labels& labels, const Mask* mask, Context& context);

}  // namespace kerf::refine
