// Reads an image file of any format, whatever its extension says.
#pragma once

#include <kerf/image.h>

#include "nodes/basic/axes.h"
#include "nodes/io/codec.h"

namespace kerf::io {

// Opening reads only the header, and the pixels can be read once. Every error names the file.
class ImageFile {
 public:
  // If there are `slices`, the path is their folder.
  explicit ImageFile(std::string path, const Picks& picks = {},
                     const std::vector<std::string>& slices = {});

  // The size as a viewer shows it. Its `file` holds `name`, and may hold `icc_profile`,
  // `linear` and `facing`.
  const Grid& grid() const { return grid_; }
  const std::string& path() const { return path_; }
  const Header& header() const { return decoder_->header; }

  // Upright, in the file's dtype, with alpha last and not premultiplied.
  Image image(Context& context);
  // Upright. Only a file with a palette has them.
  std::optional<Field> palette_indices(Context& context);

 private:
  std::string path_;
  std::unique_ptr<Decoder> decoder_;
  Grid grid_;
};

}  // namespace kerf::io
