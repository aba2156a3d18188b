// WebP files, through libwebp. OpenImageIO ignores their orientation and rounds their colours under
// partial alpha.
#include <kerf/input_file.h>
#include <webp/decode.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include "nodes/io/codec.h"
#include "nodes/io/codecs/exif.h"

namespace kerf::io {
namespace {

using Chunks = std::unique_ptr<WebPMux, void (*)(WebPMux*)>;

WebPData data_of(std::string_view bytes) {
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

std::string_view bytes_of(const WebPData& data) {
  return {reinterpret_cast<const char*>(data.bytes), data.size};
}

class WebpDecoder final : public Decoder {
 public:
  explicit WebpDecoder(std::string path) : path_(std::move(path)) {
    InputFile file(path_);
    contents_.resize(file.size());
    file.read(contents_.data(), file.size());
    const WebPData data = data_of(contents_);
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(data.bytes, data.size, &features) != VP8_STATUS_OK)
      throw damaged(path_, "");
    if (features.has_animation != 0) {
      throw Error(path_, " is an animation. Save one frame as a file of its own.");
    }
    header.width = features.width;
    header.height = features.height;
    header.has_alpha = features.has_alpha != 0;

    const Chunks chunks(WebPMuxCreate(&data, 0), WebPMuxDelete);
    WebPData chunk{};
    if (WebPMuxGetChunk(chunks.get(), "ICCP", &chunk) == WEBP_MUX_OK) {
      header.icc_profile = bytes_of(chunk);
    }
    if (WebPMuxGetChunk(chunks.get(), "EXIF", &chunk) == WEBP_MUX_OK) {
      // Some programs copy a JPEG's segment whole.
      const std::string_view exif = bytes_of(chunk);
      header.orientation = exif_orientation(
          exif.substr(exif.starts_with(exif_signature) ? exif_signature.size() : 0));
    }
  }

  Array pixels(Context& context) override {
    Array out = allocate_pixels(KERF_UINT8, header, header.has_alpha ? 4 : 3, context);
    const WebPData data = data_of(contents_);
    const auto decode = header.has_alpha ? WebPDecodeRGBAInto : WebPDecodeRGBInto;
    if (decode(data.bytes, data.size, out.data<std::uint8_t>(), out.size(),
               static_cast<int>(out.strides()[0])) == nullptr) {
      throw damaged(path_, "");
    }
    return out;
  }

 private:
  std::string path_;
  std::string contents_;
};

std::string encode_webp(const Picture& picture, const char* /*format*/, Context& /*context*/) {
  if (std::max(picture.width(), picture.height()) > WEBP_MAX_DIMENSION) {
    throw Error("a WebP has at most ", WEBP_MAX_DIMENSION, " pixels a side. Write .png or .jpg.");
  }
  std::uint8_t* encoded = nullptr;
  const std::size_t size = (picture.has_alpha ? WebPEncodeRGBA : WebPEncodeRGB)(
      picture.row(0), static_cast<int>(picture.width()), static_cast<int>(picture.height()),
      static_cast<int>(picture.pixels.strides()[0]), static_cast<float>(picture.quality), &encoded);
  const std::unique_ptr<void, void (*)(void*)> owner(encoded, WebPFree);
  if (size == 0) throw Error("libwebp could not encode it. Write .png or .jpg.");
  const WebPData plain{encoded, size};
  if (picture.icc_profile.empty()) return std::string(bytes_of(plain));

  const Chunks chunks(WebPMuxCreate(&plain, 0), WebPMuxDelete);
  const WebPData profile = data_of(picture.icc_profile);
  WebPData whole{};
  if (WebPMuxSetChunk(chunks.get(), "ICCP", &profile, 0) != WEBP_MUX_OK ||
      WebPMuxAssemble(chunks.get(), &whole) != WEBP_MUX_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<WebPData, void (*)(WebPData*)> clearer(&whole, WebPDataClear);
  return std::string(bytes_of(whole));
}

}  // namespace

const Codec& webp_codec() {
  static constexpr Codec codec{open_with<WebpDecoder>, encode_webp};
  return codec;
}

}  // namespace kerf::io
