// An image and a mask, put together.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::refine {

// 8-bit RGB: the object as it is, on a dimmed and faded background, with an outline. An outline's
// width is in pixels; absent, it looks the same at any size of picture.
Image overlay(const Image& image, const Mask& mask, std::optional<double> outline_width,
              Context& context);

// 8-bit RGB, with a line wherever two labels meet. It is dimmed outside the mask, which may be
// null.
Image boundaries(const Image& image, const Labels& labels, std::optional<double> outline_width,
                 const Mask* mask, Context& context);

// The image in its own dtype, with alpha. Outside the mask, and wherever the image's own alpha is
// 0, every channel is 0.
Image cutout(const Image& image, const Mask& mask, Context& context);

// The same without the alpha channel.
Image colors_under(const Image& image, const Mask& mask, Context& context);

}  // namespace kerf::refine
