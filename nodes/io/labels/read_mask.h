// What the pixels of an image file mean as a mask, however another tool saved them.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>
#include <kerf/strips.h>

namespace kerf::io {

// Looks at alpha if that varies, and otherwise at each pixel's brightest channel. If there is only
// one value beside 0, the mask is set where that is; if there are more, see mask_level.h.
// For colours that are not on black, see color_masks.h.
Mask read_mask(const Image& image, const std::string& path, Context& context);

bool has_varying_alpha(const Image& image, Context& context);

template <class T>
bool is_mostly_zero(const Planes<T>& plane, Context& context) {
  const auto zeros = [&](Strip strip) {
    int count = 0;
    for (const T value : std::span(strip.of(plane), strip.size)) count += value == 0 ? 1 : 0;
    return Index{count};
  };
  return 2 * sum_strips(plane.grid(), context, zeros) > plane.grid().size();
}

}  // namespace kerf::io
