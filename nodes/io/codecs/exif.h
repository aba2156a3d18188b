// The one thing that kerf takes from a photograph's EXIF data.
#pragma once

#include <string_view>

namespace kerf::io {

// It comes before the data in a JPEG's segment.
constexpr std::string_view exif_signature{"Exif\0\0", 6};

// From 1, upright, to 8.
int exif_orientation(std::string_view data);

}  // namespace kerf::io
