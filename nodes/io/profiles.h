// What takes ICC profiles: colours that are not RGB as sRGB, and a profile for amounts of light.
#pragma once

#include "nodes/io/stack.h"

namespace kerf::io {

using Transform = std::unique_ptr<void, void (*)(void*)>;

// A JPEG's CMYK pixels as RGB. Its inks are stored inverted, as Adobe's programs began to.
class Inks {
 public:
  // With a usable ICC profile the result is sRGB. Otherwise each ink just takes its share of light.
  explicit Inks(std::string_view profile);

  void to_rgb(const std::uint8_t* inks, Index width, std::uint8_t* rgb) const;

 private:
  Transform transform_;
};

// A TIFF's pixels, (height, width, samples) of uint8 or uint16, as RGB or RGBA of the same dtype.
// Inks go as in a JPEG. Alpha is the last sample.
Array as_srgb(const Array& stored, ColorModel model, bool has_alpha, std::string_view profile,
              Context& context);

// The primaries of sRGB without its curve, as EXR and Radiance files are taken to have.
const std::string& linear_profile();

}  // namespace kerf::io
