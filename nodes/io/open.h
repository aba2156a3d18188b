// Opens the part of a file, or of a folder of slices, that a user picked.
#pragma once

#include "nodes/basic/axes.h"
#include "nodes/io/codec.h"

namespace kerf::io {

// Goes by the contents, not the extension.
std::unique_ptr<Decoder> open_file(const std::string& path, const Picks& picks);

// Each file is a slice of one volume.
std::unique_ptr<Decoder> open_slices(const std::vector<std::string>& files, Picks picks);

}  // namespace kerf::io
