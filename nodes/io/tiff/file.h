// A TIFF that libtiff has open, and its pages.
#pragma once

#include <kerf/array.h>
#include <tiffio.h>

#include <memory>
#include <optional>

namespace kerf::io {

// How a page's pixels are stored.
struct PageFormat {
  Index width;
  Index height;
  int samples;
  int bits;
  int sample_format;
  int photometric;
  bool planar;

  bool operator==(const PageFormat&) const = default;
  bool is_bilevel() const { return bits == 1 && photometric != PHOTOMETRIC_PALETTE; }
  bool is_half() const { return bits == 16 && sample_format == SAMPLEFORMAT_IEEEFP; }
  bool is_stored_as_read() const { return bits % 8 == 0 && !is_half(); }
  // Samples of an odd size keep their numbers in the next larger dtype. Bilevel becomes 0 or 255.
  DType dtype() const;
  Index bytes() const { return width * height * samples * size_of(dtype()); }
};

class TiffFile {
 public:
  // For reading.
  explicit TiffFile(const std::string& path);
  // For writing into `bytes`, which are whole once this is destroyed.
  TiffFile(std::string& bytes, bool big);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  TIFF* get() const { return file_.get(); }
  // Throws libtiff's last complaint unless `ok`.
  void require(bool ok) const;

  // These are of the current page.
  template <class T = std::uint16_t>
  T tag(std::uint32_t number, T fallback = {}) const {
    TIFFGetField(get(), number, &fallback);
    return fallback;
  }
  std::string_view description() const { return tag<const char*>(TIFFTAG_IMAGEDESCRIPTION, ""); }
  PageFormat format() const;
  // As (height, width, samples), or (samples, height, width) if it is planar.
  void read_page(std::byte* to) const;
  // Its offset, if it lies in the file as read_page would give it, but for the order of the bytes.
  std::optional<Index> start_of_plain_pixels() const;

  // Such pixels, of any page. Any thread may call it.
  void read_plain(Index start, std::span<std::byte> to, Index sample_bytes) const;

  // Makes the page current whose directory is at this offset.
  void seek(std::uint64_t offset) const { require(TIFFSetSubDirectory(get(), offset) != 0); }

 private:
  using Options = std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)>;
  Options options();

  std::string complaint_;
  std::string* bytes_ = nullptr;
  std::uint64_t position_ = 0;  // In `bytes_`.
  std::unique_ptr<TIFF, void (*)(TIFF*)> file_{nullptr, TIFFClose};
};

}  // namespace kerf::io
