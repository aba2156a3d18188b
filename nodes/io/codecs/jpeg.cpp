// JPEG files, through libjpeg-turbo. Its handlers of errors must not return, so they throw.
#include <cstdio>
// The library's headers need <cstdio> first, and in this order.
#include <jpeglib.h>
//
#include <jerror.h>

#include "nodes/io/codec.h"
#include "nodes/io/codecs/exif.h"
#include "nodes/io/codecs/stream.h"
#include "nodes/io/profiles.h"

namespace kerf::io {
namespace {

using Allocated = std::unique_ptr<unsigned char, void (*)(void*)>;

std::string last_message(j_common_ptr state) {
  std::array<char, JMSG_LENGTH_MAX> message{};
  state->err->format_message(state, message.data());
  return message.data();
}

// The library only warns of missing or corrupt data, and fills in grey. These spoil no pixel.
bool is_harmless(int warning) {
  return warning == JWRN_EXTRANEOUS_DATA || warning == JWRN_JFIF_MAJOR ||
         warning == JWRN_ADOBE_XFORM || warning == JWRN_NOT_SEQUENTIAL || warning == JWRN_BOGUS_ICC;
}

class JpegDecoder final : public Decoder {
 public:
  explicit JpegDecoder(std::string path) : path_(std::move(path)), file_(open_stream(path_)) {
    state_.err = jpeg_std_error(&errors_);
    state_.client_data = &path_;
    errors_.error_exit = [](j_common_ptr state) {
      if (state->err->msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
      throw damaged(*static_cast<const std::string*>(state->client_data), last_message(state));
    };
    errors_.emit_message = [](j_common_ptr state, int level) {
      if (level < 0 && !is_harmless(state->err->msg_code)) state->err->error_exit(state);
    };
    jpeg_create_decompress(&state_);
    jpeg_stdio_src(&state_, file_.get());
    for (const int marker : {exif_marker, icc_marker}) jpeg_save_markers(&state_, marker, 0xFFFF);
    jpeg_read_header(&state_, TRUE);
    header = {.width = state_.image_width,
              .height = state_.image_height,
              .orientation = orientation(),
              .is_jpeg = true,
              .icc_profile = icc_profile()};
    if (state_.out_color_space == JCS_CMYK) ink_profile_ = std::exchange(header.icc_profile, {});
  }

  Array pixels(Context& context) override {
    jpeg_start_decompress(&state_);
    const bool inks = state_.out_color_space == JCS_CMYK;
    Array out = allocate_pixels(KERF_UINT8, header, inks ? 3 : state_.output_components, context);
    const Inks press(ink_profile_);
    std::vector<JSAMPLE> ink_row(inks ? 4 * header.width : 0);
    for (Index y = 0; y < header.height; ++y) {
      context.stop_if_cancelled();
      JSAMPLE* row = out.data<JSAMPLE>() + y * out.strides()[0];
      JSAMPLE* decoded = inks ? ink_row.data() : row;
      jpeg_read_scanlines(&state_, &decoded, 1);
      if (inks) press.to_rgb(decoded, header.width, row);
    }
    return out;
  }

 private:
  static constexpr int exif_marker = JPEG_APP0 + 1;
  static constexpr int icc_marker = JPEG_APP0 + 2;

  int orientation() const {
    for (const auto* marker = state_.marker_list; marker != nullptr; marker = marker->next) {
      const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
      if (marker->marker == exif_marker && data.starts_with(exif_signature)) {
        return exif_orientation(data.substr(exif_signature.size()));
      }
    }
    return 1;
  }

  std::string icc_profile() {
    JOCTET* data = nullptr;
    unsigned size = 0;
    jpeg_read_icc_profile(&state_, &data, &size);
    const Allocated owner(data, std::free);
    return {data, data + size};
  }

  std::string path_;
  std::string ink_profile_;  // It does not describe the pixels that are handed on.
  Stream file_;
  jpeg_error_mgr errors_{};
  jpeg_decompress_struct state_{};
  std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> closer_{
      &state_, jpeg_destroy_decompress};
};

std::string encode_jpeg(const Picture& picture, const char* /*format*/, Context& /*context*/) {
  jpeg_error_mgr errors{};
  jpeg_compress_struct state{.err = jpeg_std_error(&errors)};
  errors.error_exit = [](j_common_ptr failed) { throw Error(last_message(failed), "."); };
  const std::unique_ptr<jpeg_compress_struct, void (*)(j_compress_ptr)> closer(
      &state, jpeg_destroy_compress);
  jpeg_create_compress(&state);
  state.image_width = picture.width();
  state.image_height = picture.height();
  state.input_components = picture.colors;
  state.in_color_space = picture.colors == 1 ? JCS_GRAYSCALE : JCS_RGB;
  jpeg_set_defaults(&state);
  jpeg_set_quality(&state, picture.quality, TRUE);

  return written_to_stream([&](std::FILE* stream) {
    jpeg_stdio_dest(&state, stream);
    jpeg_start_compress(&state, TRUE);
    if (const std::string_view profile = picture.icc_profile; !profile.empty()) {
      jpeg_write_icc_profile(&state, reinterpret_cast<const JOCTET*>(profile.data()),
                             profile.size());
    }
    for (Index y = 0; y < picture.height(); ++y) {
      auto* row = const_cast<JSAMPLE*>(picture.row(y));  // It is only read.
      jpeg_write_scanlines(&state, &row, 1);
    }
    jpeg_finish_compress(&state);
  });
}

}  // namespace

const Codec& jpeg_codec() {
  static constexpr Codec codec{open_with<JpegDecoder>, encode_jpeg};
  return codec;
}

}  // namespace kerf::io
