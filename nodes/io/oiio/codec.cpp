// Every format but JPEG, PNG and WebP, through OpenImageIO.
#include "nodes/io/codec.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>
#include <kerf/image.h>
#include <kerf/input_file.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "nodes/io/oiio/chroma_exr.h"
#include "nodes/io/oiio/palettes.h"
#include "nodes/io/oiio/precheck.h"

namespace kerf::io {
namespace {

using OIIO::TypeDesc;

// In the order of kerf_dtype.
constexpr std::array base_types{TypeDesc::NONE,   TypeDesc::UINT8,  TypeDesc::INT8,
                                TypeDesc::UINT16, TypeDesc::INT16,  TypeDesc::UINT32,
                                TypeDesc::INT32,  TypeDesc::UINT64, TypeDesc::INT64,
                                TypeDesc::FLOAT,  TypeDesc::DOUBLE};

// Half becomes float.
DType dtype_for(const TypeDesc& type) {
  const auto* found = std::find(base_types.begin(), base_types.end(), type.basetype);
  return found == base_types.end() ? KERF_FLOAT32 : static_cast<DType>(found - base_types.begin());
}

// The pools of OpenImageIO and OpenEXR would fight with the host's.
void stay_on_this_thread() {
  [[maybe_unused]] static const bool once =
      OIIO::attribute("threads", 1) && OIIO::attribute("exr_threads", -1);
}

std::string first_line(const std::string& message) {
  const std::string line = message.substr(0, message.find('\n'));
  return line.substr(0, line.find_last_not_of(". ") + 1);
}

// OpenImageIO stretches it to 255 or 65535. The header is a magic number, the width, the height
// and, except in a bitmap, white.
int pnm_white(const std::string& path) {
  std::ifstream file(path);
  std::string word;
  for (int i = 0; i < 4; ++i) {
    while ((file >> std::ws).peek() == '#') std::getline(file, word);
    file >> word;
    if (word == "P1" || word == "P4") return 1;
  }
  int white = 255;
  std::from_chars(word.data(), word.data() + word.size(), white);
  return white;
}

class GeneralDecoder final : public Decoder {
 public:
  explicit GeneralDecoder(std::string path) : path_(std::move(path)) {
    check_before_opening(path_);
    stay_on_this_thread();
    OIIO::ImageSpec config;
    config.attribute("oiio:UnassociatedAlpha", 1);
    file_ = OIIO::ImageInput::open(path_, &config);
    if (!file_) {
      throw Error(path_, " is not an image that kerf can read, or is damaged (",
                  first_line(OIIO::geterror()), ").");
    }
    spec_ = file_->spec();
    format_ = file_->format_name();
    // Before version 4, a BMP's fourth byte is padding.
    if (format_ == "bmp" && spec_.nchannels == 4 && spec_.get_int_attribute("bmp:version") == 3) {
      spec_.nchannels = 3;
    }
    if (format_ == "gif") spec_.alpha_channel = 3;  // OpenImageIO 2.4 says 4.
    require_one_flat_picture();
    fill_header();
  }

  Array pixels(Context& context) override {
    context.stop_if_cancelled();
    file_->geterror();  // A warning about the header does not spoil the pixels.
    const DType dtype = dtype_for(spec_.format);
    Array stored = allocate_pixels(dtype, header, spec_.nchannels, context);
    if (!file_->read_image(0, 0, 0, spec_.nchannels, base_types.at(dtype), stored.data<void>()) ||
        file_->has_error()) {
      throw damaged(path_, first_line(file_->geterror()));
    }
    return stored;
  }

  std::optional<Array> palette_indices(Context& context) override {
    if (!header.is_paint_format) return {};
    InputFile original(path_);
    std::string contents(original.size(), '\0');
    original.read(contents.data(), original.size());
    std::optional<std::string> changed = with_indices_as_greys(std::move(contents), format_);
    if (!changed) return {};
    OIIO::Filesystem::IOMemReader memory(changed->data(), changed->size());
    const auto file = OIIO::ImageInput::open("indices." + format_, nullptr, &memory);
    if (!file) throw damaged(path_, first_line(OIIO::geterror()));
    Array indices = allocate_pixels(KERF_UINT8, header, 1, context);
    if (file->spec().width != header.width || file->spec().height != header.height ||
        !file->read_image(0, 0, 0, 1, TypeDesc::UINT8, indices.data<void>())) {
      throw damaged(path_, first_line(file->geterror()));
    }
    return indices;
  }

 private:
  void require_one_flat_picture() const {
    // In other formats, further images are layers, previews or depth maps of the first.
    if (spec_.depth > 1 || spec_.get_int_attribute("oiio:Movie") != 0 ||
        (format_ == "gif" && file_->seek_subimage(1, 0))) {
      throw Error(
          path_,
          " has several pages or frames. Save them as a TIFF, or each as a file of its own.");
    }
    if (spec_.deep) throw Error(path_, " holds deep pixels. Flatten it first.");
    if (std::min({spec_.width, spec_.height, spec_.nchannels}) < 1) {
      throw damaged(path_, "no pixels");
    }
  }

  void fill_header() {
    header.width = spec_.width;
    header.height = spec_.height;
    const int orientation = spec_.get_int_attribute("Orientation");
    if (orientation >= 1 && orientation <= 8) header.orientation = orientation;
    header.has_alpha = spec_.nchannels > 1 && spec_.alpha_channel == spec_.nchannels - 1;
    // Other formats store straight colours, and their readers leave them so.
    header.premultiplied = header.has_alpha && (format_ == "openexr" || format_ == "tiff") &&
                           spec_.get_int_attribute("oiio:UnassociatedAlpha") == 0;
    header.is_linear = format_ == "openexr" || format_ == "hdr";
    header.is_paint_format = format_ == "gif" || format_ == "bmp" || format_ == "targa";
    header.white = stored_white();
    if (const OIIO::ParamValue* profile = spec_.find_attribute("ICCProfile")) {
      header.icc_profile.assign(static_cast<const char*>(profile->data()), profile->type().size());
    }
  }

  double stored_white() const {
    const int bits = spec_.get_int_attribute("oiio:BitsPerSample");
    if (format_ == "pnm" && !spec_.format.is_signed()) return pnm_white(path_);
    if (bits > 0 && !spec_.format.is_signed()) return std::exp2(bits) - 1;
    return opaque(dtype_for(spec_.format));
  }

  std::string path_;
  std::unique_ptr<OIIO::ImageInput> file_;
  OIIO::ImageSpec spec_;
  std::string format_;
};

std::unique_ptr<Decoder> open_general(const std::string& path) try {
  return open_with<GeneralDecoder>(path);
} catch (const Error&) {
  if (std::unique_ptr<Decoder> decoder = open_chroma_exr(path)) return decoder;
  throw;
}

OIIO::ImageSpec spec_for(const Picture& picture) {
  OIIO::ImageSpec spec(static_cast<int>(picture.width()), static_cast<int>(picture.height()),
                       picture.channels(), base_types.at(picture.pixels.dtype()));
  spec.alpha_channel = picture.has_alpha ? picture.colors : -1;
  if (picture.colors == 1) spec.channelnames[0] = 'Y';
  // Readers take a channel that is named A for alpha, and EXR sorts the others by name.
  for (int c = 3; c < picture.colors; ++c) spec.channelnames[c] = concat("band", 1000 + c);
  if (picture.has_alpha) spec.channelnames.back() = 'A';
  if (!picture.premultiplied) spec.attribute("oiio:UnassociatedAlpha", 1);
  spec.attribute("DateTime", "");  // Or else the time of writing goes into the bytes.
  if (const std::string_view profile = picture.icc_profile; !profile.empty()) {
    spec.attribute("ICCProfile", {TypeDesc::UINT8, static_cast<int>(profile.size())},
                   profile.data());
  }
  return spec;
}

std::string encode_general(const Picture& picture, const char* format, Context& /*context*/) {
  stay_on_this_thread();
  std::vector<unsigned char> bytes;
  OIIO::Filesystem::IOVecOutput memory(bytes);
  const auto file = OIIO::ImageOutput::create(format, &memory);
  if (!file) throw Error(OIIO::geterror());
  const OIIO::ImageSpec spec = spec_for(picture);
  if (!file->open(format, spec) ||
      !file->write_image(spec.format, picture.row(0), OIIO::AutoStride,
                         picture.pixels.strides()[0]) ||
      !file->close()) {
    throw Error(file->geterror());
  }
  return {bytes.begin(), bytes.end()};
}

}  // namespace

extern "C"
    [[gnu::visibility("default")]] const Codec kerf_oiio_module{open_general, encode_general};

}  // namespace kerf::io
