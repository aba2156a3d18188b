#include "nodes/io/file_formats.h"

#include <kerf/lowercase.h>

#include <filesystem>

#include "nodes/basic/modules.h"

namespace kerf::io {
namespace {

using enum FileFormat::Trait;

constexpr unsigned bytes = 1 << KERF_UINT8;
constexpr unsigned words = bytes | 1 << KERF_UINT16;
constexpr unsigned floats = 1 << KERF_FLOAT32;
constexpr unsigned scientific = words | floats | 1 << KERF_INT8 | 1 << KERF_INT16 |
                                1 << KERF_UINT32 | 1 << KERF_INT32 | 1 << KERF_FLOAT64;

constexpr std::array<FileFormat, 10> formats{{
    {".png ", "png", lossless | gray | rgb | gray_alpha | rgba, words, png_codec},
    {".jpg .jpeg ", "jpeg", gray | rgb, bytes, jpeg_codec},
    {".tif .tiff ", "tiff", lossless | any_channels, scientific, nullptr, tiff_codec},
    {".nii .nii.gz ", "nifti", lossless | any_channels, scientific, nullptr, nifti_codec},
    {".exr ", "openexr", lossless | any_channels | premultiplied, floats},
    {".webp ", "webp", rgb | rgba, bytes, webp_codec},
    {".bmp ", "bmp", lossless | gray | rgb, bytes},
    {".tga ", "targa", lossless | gray | rgb | rgba, bytes},
    {".pgm ", "pnm", lossless | gray, bytes},
    {".ppm ", "pnm", lossless | rgb, bytes},
}};

}  // namespace

const Codec& general_codec() {
  static const auto& codec = load_module<Codec>("oiio", "this format needs OpenImageIO");
  return codec;
}

const StackCodec& tiff_codec() {
  static const auto& codec = load_module<StackCodec>("tiff", "TIFF needs libtiff");
  return codec;
}

const StackCodec& nifti_codec() {
  static const auto& codec =
      load_module<StackCodec>("nifti", "NIfTI needs a kerf that was built with libnifti2");
  return codec;
}

bool FileFormat::holds_channels(int colors, bool alpha) const {
  return is(any_channels) || (colors == 1 && is(alpha ? gray_alpha : gray)) ||
         (colors == 3 && is(alpha ? rgba : rgb));
}

std::string lowercase_name(const std::string& path) {
  return lowercase(path.substr(path.rfind('/') + 1));
}

const FileFormat& format_for(const std::string& path) {
  const std::filesystem::path name = lowercase_name(path);
  const std::string extension = name.native().ends_with(".nii.gz") ? ".nii.gz" : name.extension();
  std::string known;
  for (const FileFormat& format : formats) {
    known += format.extensions;
    if (!extension.empty() && concat(" ", known).find(" " + extension + " ") != known.npos)
      return format;
  }
  throw Error("cannot write ", path, ": its extension must be one of ", known, ".npy .npz .json");
}

}  // namespace kerf::io
