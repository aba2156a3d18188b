#include "nodes/io/tiff/file.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "nodes/basic/half.h"

namespace kerf::io {
namespace {

// Samples are packed from the highest bit down.
void unpack(const std::uint8_t* from, const PageFormat& page, Index count, std::byte* to) {
  for (Index i = 0; page.is_half() && i < count; ++i) {
    std::uint16_t half = 0;
    std::memcpy(&half, from + 2 * i, 2);
    const float sample = from_half(half);
    std::memcpy(to + 4 * i, &sample, 4);
  }
  if (page.is_half()) return;
  const int bits = page.bits;
  if (bits % 8 == 0) return void(std::memcpy(to, from, count * bits / 8));
  std::uint32_t held = 0;
  int have = 0;
  for (Index i = 0; i < count; ++i) {
    for (; have < bits; have += 8) held = held << 8 | *from++;
    have -= bits;
    const auto sample = static_cast<std::uint16_t>(held >> have & ((1U << bits) - 1));
    if (bits > 8) {
      std::memcpy(to + 2 * i, &sample, 2);
    } else {
      to[i] = static_cast<std::byte>(page.is_bilevel() ? 255 * sample : sample);
    }
  }
}

}  // namespace

DType PageFormat::dtype() const {
  if (sample_format == SAMPLEFORMAT_UINT && bits < 16) return bits > 8 ? KERF_UINT16 : KERF_UINT8;
  if (is_half()) return KERF_FLOAT32;
  const std::string_view kind = sample_format == SAMPLEFORMAT_UINT     ? "uint"
                                : sample_format == SAMPLEFORMAT_INT    ? "int"
                                : sample_format == SAMPLEFORMAT_IEEEFP ? "float"
                                                                       : "complex";
  const std::string name = concat(kind, bits);
  for (int dtype = KERF_UINT8; dtype <= KERF_FLOAT64; ++dtype) {
    if (name == name_of(static_cast<DType>(dtype))) return static_cast<DType>(dtype);
  }
  throw Error("its pages hold ", name, ". Save them as float32.");
}

TiffFile::Options TiffFile::options() {
  const auto keep = [](TIFF*, void* text, const char*, const char* format, va_list parts) {
    std::array<char, 200> line{};
    std::vsnprintf(line.data(), line.size(), format, parts);
    if (text != nullptr) *static_cast<std::string*>(text) = line.data();
    return 1;
  };
  Options options(TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep, &complaint_);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep, nullptr);
  return options;
}

TiffFile::TiffFile(const std::string& path) {
  file_.reset(TIFFOpenExt(path.c_str(), "rmc", options().get()));
  require(file_ != nullptr);
}

TiffFile::TiffFile(std::string& bytes, bool big) : bytes_(&bytes) {
  const auto read = [](thandle_t handle, void* to, tmsize_t count) -> tmsize_t {
    TiffFile& self = *static_cast<TiffFile*>(handle);
    if (self.position_ >= self.bytes_->size()) return 0;
    const std::size_t copied = self.bytes_->copy(static_cast<char*>(to), count, self.position_);
    self.position_ += copied;
    return static_cast<tmsize_t>(copied);
  };
  const auto write = [](thandle_t handle, void* from, tmsize_t count) -> tmsize_t {
    TiffFile& self = *static_cast<TiffFile*>(handle);
    try {
      self.bytes_->resize(std::max<std::size_t>(self.bytes_->size(), self.position_ + count));
    } catch (const std::bad_alloc&) {
      return -1;
    }
    std::memcpy(self.bytes_->data() + self.position_, from, count);
    self.position_ += count;
    return count;
  };
  const auto seek = [](thandle_t handle, toff_t offset, int whence) -> toff_t {
    TiffFile& self = *static_cast<TiffFile*>(handle);
    if (whence != SEEK_SET) offset += whence == SEEK_END ? self.bytes_->size() : self.position_;
    return self.position_ = offset;
  };
  const auto size = [](thandle_t handle) -> toff_t {
    return static_cast<TiffFile*>(handle)->bytes_->size();
  };
  const auto close = [](thandle_t) { return 0; };
  file_.reset(TIFFClientOpenExt("", big ? "w8" : "w", this, read, write, seek, close, size, nullptr,
                                nullptr, options().get()));
  require(file_ != nullptr);
}

void TiffFile::require(bool ok) const {
  if (ok) return;
  if (bytes_ != nullptr) throw Error(complaint_, ".");
  throw Error("it is cut short or damaged", complaint_.empty() ? "." : " (" + complaint_ + ").");
}

PageFormat TiffFile::format() const {
  const int samples = tag(TIFFTAG_SAMPLESPERPIXEL, std::uint16_t{1});
  const int kind = tag(TIFFTAG_SAMPLEFORMAT, std::uint16_t{SAMPLEFORMAT_UINT});
  int photometric = tag(TIFFTAG_PHOTOMETRIC, std::uint16_t{PHOTOMETRIC_MINISBLACK});
  if (photometric == PHOTOMETRIC_YCBCR && tag(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG) {
    TIFFSetField(get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    photometric = PHOTOMETRIC_RGB;
  }
  return {tag<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
          tag<std::uint32_t>(TIFFTAG_IMAGELENGTH),
          samples,
          tag(TIFFTAG_BITSPERSAMPLE, std::uint16_t{1}),
          kind == SAMPLEFORMAT_VOID ? SAMPLEFORMAT_UINT : kind,
          photometric,
          samples > 1 && tag(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE};
}

std::optional<Index> TiffFile::start_of_plain_pixels() const {
  const PageFormat page = format();
  if (tag(TIFFTAG_COMPRESSION) != COMPRESSION_NONE || TIFFIsTiled(get()) != 0 ||
      tag(TIFFTAG_FILLORDER) == FILLORDER_LSB2MSB || !page.is_stored_as_read()) {
    return {};
  }
  const std::uint64_t start = TIFFGetStrileOffset(get(), 0);
  std::uint64_t end = start;
  for (std::uint32_t strip = 0; strip < TIFFNumberOfStrips(get()); ++strip) {
    const std::uint64_t bytes = TIFFGetStrileByteCount(get(), strip);
    if (TIFFGetStrileOffset(get(), strip) != end || bytes == 0) return {};
    end += bytes;
  }
  const double expected = page.bits / 8.0 * page.samples * page.width * page.height;
  if (static_cast<double>(end - start) != expected || start >> 62 != 0) return {};
  return static_cast<Index>(start);
}

void TiffFile::read_plain(Index start, std::span<std::byte> to, Index sample_bytes) const {
  // One call reads 2 GB at most.
  for (Index done = 0; done < std::ssize(to);) {
    const Index count = pread(TIFFFileno(get()), &to[done], to.size() - done, start + done);
    require(count > 0);
    done += count;
  }
  if (TIFFIsByteSwapped(get()) == 0) return;
  const Index samples = std::ssize(to) / sample_bytes;
  if (sample_bytes == 2) TIFFSwabArrayOfShort(reinterpret_cast<std::uint16_t*>(to.data()), samples);
  if (sample_bytes == 4) TIFFSwabArrayOfLong(reinterpret_cast<std::uint32_t*>(to.data()), samples);
  if (sample_bytes == 8) TIFFSwabArrayOfLong8(reinterpret_cast<std::uint64_t*>(to.data()), samples);
}

// A strip is a tile as wide as the page.
void TiffFile::read_page(std::byte* to) const {
  const PageFormat page = format();
  const bool tiled = TIFFIsTiled(get()) != 0;
  const Index tile_width = tiled ? tag<std::uint32_t>(TIFFTAG_TILEWIDTH) : page.width;
  const Index tile_height = tag<std::uint32_t>(tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
                                               static_cast<std::uint32_t>(page.height));
  require(tile_width > 0 && tile_height > 0 && tile_width <= page.width + 65536);
  const Index samples = page.planar ? 1 : page.samples;
  const Index pixel = samples * size_of(page.dtype());
  const Index tile_row = (tile_width * samples * page.bits + 7) / 8;
  const bool in_place = !tiled && page.is_stored_as_read();
  std::vector<std::uint8_t> tile(in_place ? 0 : tile_row * std::min(tile_height, page.height));
  const auto decode = tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
  std::uint32_t number = 0;
  for (Index plane = 0; plane < page.samples / samples; ++plane) {
    for (Index y = 0; y < page.height; y += tile_height) {
      const Index rows = std::min(tile_height, page.height - y);
      for (Index x = 0; x < page.width; x += tile_width, ++number) {
        std::byte* corner = to + ((plane * page.height + y) * page.width + x) * pixel;
        void* target = in_place ? static_cast<void*>(corner) : tile.data();
        if (tiled && TIFFGetStrileByteCount(get(), number) == 0) {
          std::ranges::fill(tile, 0);  // GDAL leaves empty tiles out.
        } else {
          require(decode(get(), number, target, rows * tile_row) == rows * tile_row);
        }
        for (Index row = 0; row < rows && !in_place; ++row) {
          unpack(tile.data() + row * tile_row, page, std::min(tile_width, page.width - x) * samples,
                 corner + row * page.width * pixel);
        }
      }
    }
  }
}

}  // namespace kerf::io
