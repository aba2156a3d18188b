// OpenImageIO looks a palette up. With one that leads to the indices, it gives those.
#pragma once

#include <optional>
#include <string>

namespace kerf::io {

// The contents of a GIF, BMP or TGA, changed so that each colour is the grey of its index. Nothing
// if it has no palette, or is a GIF of greys, which has no other way to hold a grey picture.
// `format` is OpenImageIO's name.
std::optional<std::string> with_indices_as_greys(std::string contents, std::string_view format);

}  // namespace kerf::io
