// The usual BMP, of three bytes a pixel and no compression. Reading it takes a hundredth of the
// time that loading OpenImageIO does.
#pragma once

#include "nodes/io/codec.h"

namespace kerf::io {

// Null if the file is anything else, or is cut short.
std::unique_ptr<Decoder> open_plain_bmp(const std::string& path);

}  // namespace kerf::io
