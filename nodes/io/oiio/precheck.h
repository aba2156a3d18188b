// What must be refused before OpenImageIO opens a file.
#pragma once

#include <string>

namespace kerf::io {

// Throws for a GIF, JPEG 2000, HEIC or AVIF beyond the limit on pixels, as opening decodes these,
// and for a DDS that would be misread.
void check_before_opening(const std::string& path);

}  // namespace kerf::io
