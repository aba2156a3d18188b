// PNG files, through libpng. Its handlers of errors must not return, so they throw.
#include <png.h>
#include <sys/stat.h>
#include <unistd.h>

#include "nodes/basic/file_room.h"
#include "nodes/io/codecs/exif.h"
#include "nodes/io/codecs/png_rows.h"
#include "nodes/io/codecs/stream.h"

namespace kerf::io {
namespace {

void ignore_warning(png_structp /*state*/, png_const_charp /*message*/) {}

template <bool writes>
struct PngState {
  PngState(void* owner, png_error_ptr fail)
      : png((writes ? png_create_write_struct : png_create_read_struct)(
            PNG_LIBPNG_VER_STRING, owner, fail, ignore_warning)),
        info(png_create_info_struct(png)) {
    if (info == nullptr) throw std::bad_alloc();
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // kerf limits the area instead.
    png_set_benign_errors(png, 1);  // Such as a faulty profile, which is then left out.
  }
  PngState(const PngState&) = delete;
  PngState& operator=(const PngState&) = delete;
  ~PngState() {
    writes ? png_destroy_write_struct(&png, &info) : png_destroy_read_struct(&png, &info, nullptr);
  }

  png_structp png;
  png_infop info;
};

class PngDecoder final : public Decoder, PngState<false> {
 public:
  explicit PngDecoder(std::string path)
      : PngState(this, fail), path_(std::move(path)), file_(open_stream(path_)) {
    png_init_io(png, file_.get());
    png_read_info(png, info);
    header.width = png_get_image_width(png, info);
    header.height = png_get_image_height(png, info);
    header.has_alpha = (png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA) != 0 ||
                       png_get_valid(png, info, PNG_INFO_tRNS) != 0;
    header.white = has_palette() ? 255 : (1 << png_get_bit_depth(png, info)) - 1;

    png_bytep data = nullptr;
    png_uint_32 size = 0;
    if (png_get_eXIf_1(png, info, &size, &data) != 0) {
      header.orientation = exif_orientation({reinterpret_cast<const char*>(data), size});
    }
    png_charp name = nullptr;
    int compression = 0;
    if (png_get_iCCP(png, info, &name, &compression, &data, &size) != 0) {
      header.icc_profile.assign(data, data + size);
    }
  }

  Array pixels(Context& context) override {
    png_set_expand(png);
    png_set_swap(png);
    return read_rows(!has_palette() && png_get_valid(png, info, PNG_INFO_tRNS) == 0, context);
  }

  std::optional<Array> palette_indices(Context& context) override {
    if (!has_palette()) return {};
    png_set_packing(png);
    return read_rows(true, context);
  }

 private:
  static void fail(png_structp state, png_const_charp message) {
    throw damaged(static_cast<PngDecoder*>(png_get_error_ptr(state))->path_, message);
  }

  bool has_palette() const { return png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE; }

  // The file from its first IDAT on, whose length and name libpng has read. Empty if that fails.
  Buffer<std::uint8_t> rest_of_file(Context& context) const {
    const Index start = std::ftell(file_.get()) - 8;
    struct stat status {};
    if (fstat(fileno(file_.get()), &status) != 0 || status.st_size < start) return {};
    Buffer<std::uint8_t> rest(status.st_size - start, context);
    if (pread(fileno(file_.get()), rest.data(), rest.size(), start) != rest.size()) return {};
    return rest;
  }

  Array read_rows(bool as_stored, Context& context) {
    const int stored_bits = png_get_bit_depth(png, info);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const DType dtype = stored_bits == 16 ? KERF_UINT16 : KERF_UINT8;
    const Shape shape = pixels_shape(header, png_get_channels(png, info));
    if (as_stored && stored_bits >= 8 && passes == 1) {
      const Buffer<std::uint8_t> chunks = rest_of_file(context);
      if (const auto rows = inflate_png_rows(chunks, dtype, shape, context)) return *rows;
    }
    Array out = context.allocate(dtype, shape);
    for (Index i = 0; i < passes * header.height; ++i) {
      context.stop_if_cancelled();
      png_read_row(png, out.data<png_byte>() + i % header.height * out.strides()[0], nullptr);
    }
    return out;
  }

  std::string path_;
  Stream file_;
};

std::string encode_png(const Picture& picture, const char* /*format*/, Context& context) {
  const PngState<true> state(
      nullptr, [](png_structp /*state*/, png_const_charp message) { throw Error(message, "."); });
  png_structp png = state.png;
  png_set_IHDR(png, state.info, picture.width(), picture.height(),
               picture.pixels.dtype() == KERF_UINT16 ? 16 : 8,
               (picture.colors == 3 ? PNG_COLOR_MASK_COLOR : 0) |
                   (picture.palette.empty() ? 0 : PNG_COLOR_TYPE_PALETTE) |
                   (picture.has_alpha ? PNG_COLOR_MASK_ALPHA : 0),
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  std::vector<png_color> palette;
  for (const auto& [red, green, blue] : picture.palette) palette.push_back({red, green, blue});
  if (!palette.empty()) png_set_PLTE(png, state.info, palette.data(), std::ssize(palette));
  if (const std::string_view profile = picture.icc_profile; !profile.empty()) {
    png_set_iCCP(png, state.info, "ICC profile", PNG_COMPRESSION_TYPE_DEFAULT,
                 reinterpret_cast<png_const_bytep>(profile.data()), profile.size());
  }

  const std::vector<std::string> pieces = deflate_png_rows(picture.pixels, context);
  std::size_t size = 4096 + picture.icc_profile.size();
  for (const std::string& piece : pieces) size += piece.size() + 12;
  std::string bytes;
  reserve_for_file(bytes, size);
  const auto append = [](png_structp writer, png_bytep data, std::size_t count) {
    static_cast<std::string*>(png_get_io_ptr(writer))->append(reinterpret_cast<char*>(data), count);
  };
  png_set_write_fn(png, &bytes, append, [](png_structp /*writer*/) {});
  png_write_info(png, state.info);
  const auto write_chunk = [&](const char* name, std::string_view data) {
    png_write_chunk(png, reinterpret_cast<png_const_bytep>(name),
                    reinterpret_cast<png_const_bytep>(data.data()), data.size());
  };
  for (const std::string& piece : pieces) write_chunk("IDAT", piece);
  write_chunk("IEND", "");
  return bytes;
}

}  // namespace

const Codec& png_codec() {
  static constexpr Codec codec{open_with<PngDecoder>, encode_png};
  return codec;
}

}  // namespace kerf::io
