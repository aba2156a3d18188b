// Masks in two colours of which neither is black, as a colour map or paint on paper gives them.
#pragma once

#include <kerf/image.h>

namespace kerf::io {

// How far each pixel of an RGB picture is from the colour of its background, from 0 to 255. That is
// the paler of its two main colours if one is like paper, and otherwise the less red, at which the
// usual colour maps begin. Gives nothing for a picture that is grey or on black.
// Throws an Error that names `path` if the picture leaves open what is set.
std::optional<Planes<std::uint8_t>> distance_from_background(const Image& image,
                                                             const std::string& path,
                                                             Context& context);

}  // namespace kerf::io
