#include <kerf/dense.h>

#include "nodes/io/tiff/codec.h"
#include "nodes/io/tiff/descriptions.h"
#include "nodes/io/tiff/file.h"
#include "nodes/io/tiff/geotiff.h"
#include "nodes/io/tiff/run_deflate.h"

namespace kerf::io {
namespace {

template <class... Values>
void set_tag(const TiffFile& file, std::uint32_t tag, Values... values) {
  file.require(TIFFSetField(file.get(), tag, values...) != 0);
}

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
  if (stack.has_alpha) extras.back() = EXTRASAMPLE_UNASSALPHA;
  if (!extras.empty())
    set_tag(file, TIFFTAG_EXTRASAMPLES, static_cast<int>(extras.size()), extras.data());
  set_tag(file, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
  set_tag(file, TIFFTAG_ZIPQUALITY, 1);
  if (!stack.is_runs && size_of(dtype) <= 2) set_tag(file, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
  if (!has_spacing) return;
  set_tag(file, TIFFTAG_RESOLUTIONUNIT, RESUNIT_NONE);
  set_tag(file, TIFFTAG_YRESOLUTION, 1 / stack.placement.spacing[1]);
  set_tag(file, TIFFTAG_XRESOLUTION, 1 / stack.placement.spacing[2]);
}

// libtiff's predictor changes the rows that it is given, so they are copied.
void write_strips(const TiffFile& file, const Hyperstack& stack, Index slice, int channel,
                  int samples) {
  const Field& field = stack.field;
  const Grid& grid = field.grid();
  const Index pixel = samples * size_of(field.data().dtype());
  const Index row_bytes = grid.width() * pixel;
  const Index rows = std::min(1 + (256 << 10) / row_bytes, grid.height());
  set_tag(file, TIFFTAG_ROWSPERSTRIP, static_cast<std::uint32_t>(rows));
  std::vector<std::byte> strip;
  for (Index top = 0; top < grid.height(); top += rows) {
    const auto number = static_cast<std::uint32_t>(top / rows);
    const Index first = slice * grid.height() + top;
    const Index count = std::min(rows, grid.height() - top);
    if (auto runs = stack.is_runs ? deflate_runs(field, first, count) : std::nullopt) {
      file.require(TIFFWriteRawStrip(file.get(), number, runs->data(), std::ssize(*runs)) >= 0);
      continue;
    }
    strip.resize(count * row_bytes);
    for (Index y = 0; y < count; ++y) {
      copy_items(field.row_bytes(first + y) + channel * pixel, field.pixel_stride(),
                 strip.data() + y * row_bytes, pixel, grid.width(), pixel);
    }
    file.require(TIFFWriteEncodedStrip(file.get(), number, strip.data(), std::ssize(strip)) >= 0);
  }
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
  constexpr Index classic_limit = 4'000'000'000;  // With room for what deflate cannot shrink.
  const Index most = field.data().size() * size_of(field.data().dtype()) + 512 * pages;

  std::string bytes;
  {
    const TiffFile file(bytes, most > classic_limit);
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
      write_strips(file, stack, page / channel_pages, static_cast<int>(page % channel_pages),
                   samples);
      file.require(TIFFWriteDirectory(file.get()) != 0);
    }
  }
  return bytes;
}

extern "C" [[gnu::visibility("default")]] const StackCodec kerf_tiff_codec{open_tiff, encode_tiff};

}  // namespace kerf::io
