// Pictures to embed in a page, as data: URLs. Nodes draw, shrink and encode them.
#pragma once

#include "runner/values/formats.h"

namespace kerf {

// `format` is "png" or "jpeg". Throws an Error if such a file cannot hold the image.
std::string picture_address(const Value& image, const std::string& format, Library& library);

// Of at most that many pixels. Nothing for a value that has no picture, or whose picture no such
// file can hold.
std::string small_picture(Value value, Index pixels, const std::string& format, Library& library);

}  // namespace kerf
