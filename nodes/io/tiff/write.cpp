#include <kerf/dense.h>
#include <libdeflate.h>

#include "nodes/basic/file_room.h"
#include "nodes/io/deflate/runs.h"
#include "nodes/io/tiff/codec.h"
#include "nodes/io/tiff/descriptions.h"
#include "nodes/io/tiff/file.h"
#include "nodes/io/tiff/geotiff.h"

namespace kerf::io {
namespace {

template <class... Values>
void set_tag(const TiffFile& file, std::uint32_t tag, Values... values) {
  file.require(TIFFSetField(file.get(), tag, values...) != 0);
}

constexpr Index widest_predicted = 2;  // In bytes. ImageJ knows no predictor for wider samples.

void set_format(const TiffFile& file, const Hyperstack& stack, int samples, bool has_spacing) {
  const Grid& grid = stack.field.grid();
  const DType dtype = stack.field.data().dtype();
  const bool is_signed = visit_dtype(dtype, []<class T>(T) { return std::is_signed_v<T>; });
  const bool is_rgb = samples - (stack.has_alpha ? 1 : 0) == 3;
  set_tag(file, TIFFTAG_IMAGEWIDTH, static_cast<std::uint32_t>(grid.width()));
  set_tag(file, TIFFTAG_IMAGELENGTH, static_cast<std::uint32_t>(grid.height()));
  set_tag(file, TIFFTAG_SAMPLESPERPIXEL, samples);
  set_tag(file, TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * size_of(dtype)));
  set_tag(file, TIFFTAG_SAMPLEFORMAT,
          is_floating(dtype) ? SAMPLEFORMAT_IEEEFP
          : is_signed        ? SAMPLEFORMAT_INT
                             : SAMPLEFORMAT_UINT);
  set_tag(file, TIFFTAG_PHOTOMETRIC, is_rgb ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
  set_tag(file, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  std::vector<std::uint16_t> extras(samples - (is_rgb ? 3 : 1), EXTRASAMPLE_UNSPECIFIED);
  if (!extras.empty()) {
    if (stack.has_alpha) extras.back() = EXTRASAMPLE_UNASSALPHA;
    set_tag(file, TIFFTAG_EXTRASAMPLES, static_cast<int>(extras.size()), extras.data());
  }
  set_tag(file, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
  if (size_of(dtype) <= widest_predicted) set_tag(file, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
  if (!has_spacing) return;
  set_tag(file, TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
  set_tag(file, TIFFTAG_YRESOLUTION, 1 / stack.placement.spacing[1]);
  set_tag(file, TIFFTAG_XRESOLUTION, 1 / stack.placement.spacing[2]);
}

// Each sample of a row less that of the pixel before.
template <class T>
void predict(const std::byte* row, Index width, int samples, std::byte* differences) {
  const auto* from = reinterpret_cast<const T*>(row);
  auto* to = reinterpret_cast<T*>(differences);
  std::copy_n(from, samples, to);
  std::transform(from + samples, from + width * samples, from, to + samples, std::minus());
}

// `samples` channels from `channel` on, in the rows [begin, end).
std::string deflate_strip(const Field& field, Index begin, Index end, Index channel, int samples,
                          Context& context) {
  const Index sample = size_of(field.data().dtype());
  const Index pixel = samples * sample;
  const Index width = field.grid().width();
  const Buffer<std::uint8_t> plain((end - begin) * width * pixel, context);
  std::vector<std::byte> picked(samples < field.channels() ? width * pixel : 0);
  for (Index y = begin; y < end; ++y) {
    const std::byte* row = field.row_bytes(y);
    if (!picked.empty()) {
      copy_items(row + channel * pixel, field.pixel_stride(), picked.data(), pixel, width, pixel);
      row = picked.data();
    }
    auto* to = reinterpret_cast<std::byte*>(&plain[(y - begin) * width * pixel]);
    if (sample == 1) predict<std::uint8_t>(row, width, samples, to);
    if (sample == 2) predict<std::uint16_t>(row, width, samples, to);
    if (sample > widest_predicted) std::copy_n(row, width * pixel, to);
  }
  return concat(zlib_start, deflate_piece(plain, pixel),
                zlib_end(libdeflate_adler32(1, plain.data(), plain.size())));
}

}  // namespace

std::string encode_tiff(const Hyperstack& stack, std::string_view name, Context& context) {
  const Field& field = stack.field;
  const Placement& placement = stack.placement;
  const bool is_ome = name.ends_with(".ome.tif") || name.ends_with(".ome.tiff");
  const bool has_spacing = !placement.unit.empty() || field.grid().spacing() != std::vector(2, 1.0);
  const bool is_described = is_ome || has_spacing;  // As any volume is.
  // ImageJ knows RGB only in 8 bits, and wants other channels as pages.
  const bool is_color =
      stack.has_alpha || (field.channels() == 3 && field.data().dtype() == KERF_UINT8);
  const int channel_pages = is_described && !is_color ? field.channels() : 1;
  const int samples = field.channels() / channel_pages;
  const Index pages = field.grid().depth() * channel_pages;
  const Index height = field.grid().height();
  const Index row_bytes = field.grid().width() * samples * size_of(field.data().dtype());
  const Index rows = std::min(1 + piece_size / row_bytes, height);
  const Index per_page = (height + rows - 1) / rows;
  std::vector<std::string> strips(pages * per_page);
  context.parallel_for(std::ssize(strips), 1, [&](Index i, Index /*end*/) {
    const Index page = i / per_page;
    const Index top = page / channel_pages * height;
    const Index first = i % per_page * rows;
    strips[i] = deflate_strip(field, top + first, top + std::min(first + rows, height),
                              page % channel_pages, samples, context);
  });
  constexpr std::size_t classic_limit = 4'200'000'000;
  std::size_t size = 512 * pages + stack.icc_profile.size();
  for (const std::string& strip : strips) size += strip.size() + 16;

  std::string bytes;
  reserve_for_file(bytes, size);
  {
    const TiffFile file(bytes, size > classic_limit);
    for (Index page = 0; page < pages; ++page) {
      context.stop_if_cancelled();
      set_format(file, stack, samples, has_spacing);
      if (page == 0 && is_described) {
        set_tag(file, TIFFTAG_IMAGEDESCRIPTION,
                (is_ome ? ome_description : imagej_description)(stack, channel_pages).c_str());
      }
      if (page == 0) write_geotiff_tags(file, placement.geotiff);
      if (page == 0 && channel_pages == 1 && !stack.icc_profile.empty()) {
        set_tag(file, TIFFTAG_ICCPROFILE, static_cast<std::uint32_t>(stack.icc_profile.size()),
                stack.icc_profile.data());
      }
      set_tag(file, TIFFTAG_ROWSPERSTRIP, static_cast<std::uint32_t>(rows));
      for (Index i = 0; i < per_page; ++i) {
        std::string strip = std::move(strips[page * per_page + i]);
        file.require(TIFFWriteRawStrip(file.get(), i, strip.data(), std::ssize(strip)) >= 0);
      }
      file.require(TIFFWriteDirectory(file.get()) != 0);
    }
  }
  return bytes;
}

extern "C" [[gnu::visibility("default")]] const StackCodec kerf_tiff_module{open_tiff, encode_tiff};

}  // namespace kerf::io
