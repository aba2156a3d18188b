// What lies between a file format's library and the meaning of the pixels.
//
// OpenImageIO takes longer to load than a photograph takes to cut out. So JPEG, PNG and WebP go
// straight to their own libraries, and it is loaded when another format first turns up.
#pragma once

#include <kerf/context.h>
#include <kerf/limit.h>

#include <memory>
#include <optional>

#include "nodes/io/placement.h"

namespace kerf::io {

// What a file says before its pixels.
struct Header {
  Index width = 0;  // As stored.
  Index height = 0;
  int orientation = 1;     // EXIF's, from 1 to 8.
  bool has_alpha = false;  // It is the last channel.
  bool premultiplied = false;
  bool is_jpeg = false;
  bool is_linear = false;  // It holds amounts of light, which may be far above white.
  // Paint programs give it a palette of their own choosing. Its pixels can be read after its
  // indices.
  bool is_paint_format = false;
  double white = 255;  // The stored number that becomes the largest of the dtype: 15 for 4 bits.
  std::string icc_profile;
  Index depth = 0;   // Of a volume, whose pixels have z as their first axis.
  Index slices = 1;  // These two are the file's, whichever is picked.
  Index time_points = 1;
  Placement placement;
  std::string facing;  // Where x, y and z point in a body, such as "RAS", if the file says.
};

// An open file whose header has been read. Its pixels can be read once, in one of two ways, as an
// array of shape (height, width) or (height, width, channels).
class Decoder {
 public:
  virtual ~Decoder() = default;

  virtual Array pixels(Context& context) = 0;
  // Gives nothing, and reads nothing, if there is no palette.
  virtual std::optional<Array> palette_indices(Context& /*context*/) { return {}; }

  Header header;
};

constexpr int default_quality = 95;

// All that goes into a file.
struct Picture {
  Array pixels;  // Each row is one run of bytes.
  int colors;
  bool has_alpha = false;
  bool premultiplied = false;
  std::string_view icc_profile;
  int quality = default_quality;                         // Of lossy formats.
  std::span<const std::array<std::uint8_t, 3>> palette;  // PNG only: the pixels index it.

  Index width() const { return pixels.shape()[1]; }
  Index height() const { return pixels.shape()[0]; }
  int channels() const { return colors + (has_alpha ? 1 : 0); }
  const std::uint8_t* row(Index y) const {
    return reinterpret_cast<const std::uint8_t*>(pixels.bytes()) + y * pixels.strides()[0];
  }
};

// A decoder's errors name the file. An encoder's give only the cause.
struct Codec {
  std::unique_ptr<Decoder> (*open)(const std::string& path);
  std::string (*encode)(const Picture& picture, const char* format, Context& context);
};

template <class SomeDecoder>
std::unique_ptr<Decoder> open_with(const std::string& path) {
  return std::make_unique<SomeDecoder>(path);
}

const Codec& jpeg_codec();
const Codec& png_codec();
const Codec& webp_codec();
// All that OpenImageIO knows. `format` is its name for one.
const Codec& general_codec();

inline Shape pixels_shape(const Header& header, int channels) {
  Shape shape{header.height, header.width};
  if (channels > 1) shape.push_back(channels);
  return shape;
}

inline Array allocate_pixels(DType dtype, const Header& header, int channels, Context& context) {
  return context.allocate(dtype, pixels_shape(header, channels));
}

inline void require_within_limit(const std::string& path, const Header& header) {
  const Limit limit("KERF_MAX_MEGAPIXELS", 500, "megapixels");
  if (1e-6 * header.width * header.height * std::max<Index>(header.depth, 1) > limit.value()) {
    throw Error(path, " is ", header.width, "x", header.height,
                header.depth > 0 ? concat("x", header.depth) : "", ", which is over ",
                limit.text());
  }
}

// For a file that opens, but whose pixels are not all there.
inline Error damaged(const std::string& path, std::string_view cause) {
  return Error(path, " is cut short or damaged", cause.empty() ? "." : concat(" (", cause, ")."));
}

}  // namespace kerf::io
