#include <kerf/image.h>

#include <filesystem>

#include "nodes/io/tiff/codec.h"
#include "nodes/io/tiff/geotiff.h"
#include "nodes/io/tiff/pages.h"

namespace kerf::io {
namespace {

class TiffStack final : public Stack {
 public:
  TiffStack(std::string path, const Picks& picks) : path_(std::move(path)), file_(path_) {
    pages_ = list_pages(file_);
    file_.seek(pages_[0].offset);
    const std::vector<Series> all = find_series(picks);
    std::string sizes;
    for (std::size_t i = 0; i < all.size() && i < 5; ++i) {
      const PageFormat& page = first_page(all[i]).format;
      sizes += concat(i == 0 ? ": " : ", ", page.width, "x", page.height, "x", all[i].page_count());
    }
    series_ = all[picked_series(std::ssize(all), picks, sizes + (all.size() > 5 ? ", ..." : ""))];
    format_ = first_page(series_).format;
    for (const Index page : series_.pages) file_.require(pages_[page].format == format_);
    file_.seek(first_page(series_).offset);
    first_strip_ = static_cast<Index>(TIFFGetStrileOffset(file_.get(), 0));
    header.placement = series_.placement;
    header.placement.geotiff = read_geotiff_tags(file_);
    describe(all.size() == 1 && series_.page_count() == 1);
  }

  void read(std::span<const Index> pages, std::byte* to, Context& context) override {
    const Index bytes = format_.bytes();
    context.parallel_for(std::ssize(pages), 1 + (4 << 20) / bytes, [&](Index begin, Index end) {
      std::optional<TiffFile> file;
      for (Index i = begin; i < end; ++i) {
        if (const std::optional<Index> start = plain_at(pages[i])) {
          file_.read_plain(*start, std::span(to + i * bytes, bytes), size_of(dtype));
          continue;
        }
        if (!file) file.emplace(path_);
        file->seek(pages_[series_.pages[pages[i]]].offset);
        file->require(file->format() == format_);
        file->read_page(to + i * bytes);
        if (format_.photometric != PHOTOMETRIC_MINISWHITE || format_.bits != 1 || is_array_)
          continue;
        for (std::byte& pixel : std::span(to + i * bytes, bytes)) pixel = ~pixel;
      }
    });
  }

 private:
  const Page& first_page(const Series& series) const {
    return pages_[series.pages.empty() ? 0 : series.pages[0]];
  }

  std::vector<Series> find_series(const Picks& picks) {
    const Index count = std::ssize(pages_);
    const std::string_view text = file_.description();
    is_array_ = text.starts_with("{\"shape\"");
    if (auto all = ome_series(text, count, std::filesystem::path(path_).filename().native())) {
      is_array_ = true;
      if (!all->empty()) return *all;
      if (count > 1 && picks.axes.empty()) {
        throw Error("its OME-XML describes a series that is spread over several files, or whose ",
                    "planes are missing. Save it as one file, or read this file's ", count,
                    " pages alone with axes=zyx, tyx or cyx.");
      }
      std::vector<Series> own = series_by_pages(pages_);
      for (Series& series : own) series.placement = ome_placement(text);
      return own;
    }
    std::optional<Series> series = imagej_series(
        text, {file_.tag(TIFFTAG_YRESOLUTION, 1.0F), file_.tag(TIFFTAG_XRESOLUTION, 1.0F)});
    is_array_ |= series.has_value();
    if (series && series->page_count() == count) {
      series->pages = run_of(0, count);
      return {*series};
    }
    if (!series) series = pages_[0].starts;
    if (series && count == 1 && has_unlisted_pages(series->page_count())) return {*series};
    return series_by_pages(pages_);
  }

  // Beyond 4 GB, ImageJ lists only the first page, and the others follow its pixels. A page that
  // another program took out of a stack has such a description too, but nothing follows it.
  bool has_unlisted_pages(Index count) const {
    const PageFormat& page = pages_[0].format;
    if (file_.tag(TIFFTAG_COMPRESSION) != COMPRESSION_NONE || TIFFIsTiled(file_.get()) != 0 ||
        page.bits % 8 != 0 || count < 2) {
      return false;
    }
    const double room = static_cast<double>(std::filesystem::file_size(path_)) -
                        static_cast<double>(TIFFGetStrileOffset(file_.get(), 0));
    const double held = room / (page.bits / 8.0 * page.samples * page.width * page.height);
    file_.require(held < 2 || held >= static_cast<double>(count));
    if (held >= 2 && page.is_half()) throw Error("it lists only its first page of float16.");
    return held >= 2;
  }

  std::optional<Index> plain_at(Index page) const {
    if (!series_.pages.empty()) return pages_[series_.pages[page]].plain_at;
    return first_strip_ + page * format_.bytes();
  }

  // Of the pictures that are not grey or RGB, those that kerf converts itself.
  ColorModel color_model(bool has_alpha) const {
    const int colors = format_.photometric;
    const bool is_lab = colors == PHOTOMETRIC_CIELAB || colors == PHOTOMETRIC_ICCLAB;
    const ColorModel model = colors == PHOTOMETRIC_CIELAB ? ColorModel::lab
                             : is_lab                     ? ColorModel::icc_lab
                                                          : ColorModel::cmyk;
    const bool is_cmyk = colors == PHOTOMETRIC_SEPARATED &&
                         file_.tag(TIFFTAG_INKSET, std::uint16_t{INKSET_CMYK}) == INKSET_CMYK;
    const bool fits = (format_.bits == 8 || format_.bits == 16) &&
                      format_.sample_format == SAMPLEFORMAT_UINT &&
                      format_.samples >= colors_of(model) + (has_alpha ? 1 : 0);
    if (is_lab && !fits)
      throw Error("its L*a*b* is not three samples of 8 or 16 bits. Convert it.");
    return (is_lab || is_cmyk) && fits ? model : ColorModel::direct;
  }

  // In a stack, and from a program that saves arrays, a palette or an inverted grey is only a way
  // of showing the numbers.
  void describe(bool is_one_picture) {
    std::uint16_t extras = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetField(file_.get(), TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    const int last = extras > 0 ? kinds[extras - 1] : EXTRASAMPLE_UNSPECIFIED;
    const int colors = format_.photometric;
    const bool is_shown = colors == PHOTOMETRIC_PALETTE || colors == PHOTOMETRIC_MINISWHITE;
    const bool is_direct = colors == PHOTOMETRIC_MINISBLACK || colors == PHOTOMETRIC_RGB;
    const bool is_usual =
        format_.bits == 8 || format_.bits == 16 || format_.bits == 32 || format_.bits == 64;
    const bool is_imagej = file_.description().starts_with("ImageJ=");
    const int orientation = file_.tag(TIFFTAG_ORIENTATION);
    if (is_one_picture) model = color_model(last != EXTRASAMPLE_UNSPECIFIED);
    const bool is_one_number = format_.samples == 1 && (is_direct || is_shown);
    if (is_one_picture &&
        (model != ColorModel::direct || (is_one_number && format_.is_bilevel()))) {
      header.orientation = std::clamp(orientation, 1, 8);
    } else {
      is_photo =
          is_one_picture && (!is_usual || !(is_direct || (is_shown && is_imagej)) ||
                             last == EXTRASAMPLE_ASSOCALPHA || orientation > ORIENTATION_TOPLEFT);
      const bool has_indices = is_shown && is_one_number && format_.bits <= 16 &&
                               format_.sample_format == SAMPLEFORMAT_UINT;
      if (is_photo && !has_indices) return;
      if (!is_direct && !is_shown) throw Error("its pages are neither grey nor RGB. Convert them.");
    }

    describe_array(last != EXTRASAMPLE_UNSPECIFIED);
  }

  void describe_array(bool has_alpha) {
    dtype = format_.dtype();
    axes = format_.samples == 1 ? "yx" : format_.planar ? "syx" : "yxs";
    for (const char letter : axes) {
      shape.push_back(letter == 's'   ? format_.samples
                      : letter == 'y' ? format_.height
                                      : format_.width);
    }
    for (std::size_t axis = 0; axis < series_.axes.size(); ++axis)
      add_outer(series_.axes[axis], series_.shape[axis]);
    const std::string_view text =
        model == ColorModel::direct && !is_photo ? file_.description() : "";
    if (const std::string stated = shaped_axes(text); stated.size() == axes.size()) {
      axes = stated;
    } else if (format_.planar && text.starts_with("{")) {
      axes[outer] = 'c';  // Of an array of four planes, tifffile calls the last alpha.
    }
    slope = series_.slope;
    intercept = series_.intercept;
    header.has_alpha = has_alpha;
    header.white = format_.is_bilevel() ? 1 : opaque(dtype);
    std::uint32_t size = 0;
    const char* profile = nullptr;
    if (TIFFGetField(file_.get(), TIFFTAG_ICCPROFILE, &size, &profile) != 0)
      header.icc_profile.assign(profile, size);
  }

  std::string path_;
  TiffFile file_;
  std::vector<Page> pages_;
  Series series_;
  PageFormat format_{};
  Index first_strip_ = 0;
  bool is_array_ = false;  // Saved as numbers. Then a set bit is true, even if it is shown black.
};

}  // namespace

std::unique_ptr<Stack> open_tiff(const std::string& path, const Picks& picks) {
  return std::make_unique<TiffStack>(path, picks);
}

}  // namespace kerf::io
