#include "nodes/io/tiff/pages.h"

namespace kerf::io {

std::vector<Page> list_pages(const TiffFile& file) {
  std::vector<Page> pages;
  for (;; file.require(TIFFReadDirectory(file.get()) != 0)) {
    const PageFormat format = file.format();
    file.require(format.width > 0 && format.height > 0 && format.samples > 0 && format.bits > 0);
    const double size = 1.0 * format.width * format.height * format.samples;
    const auto kind = file.tag<std::uint32_t>(TIFFTAG_SUBFILETYPE);
    pages.push_back({TIFFCurrentDirOffset(file.get()), format,
                     (kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0,
                     shaped_series(file.description(), cast_element<Index>(size)),
                     file.start_of_plain_pixels()});
    if (TIFFLastDirectory(file.get()) != 0) return pages;
  }
}

std::vector<Index> run_of(Index first, Index count) {
  std::vector<Index> pages(count);
  for (Index& page : pages) page = first++;
  return pages;
}

std::vector<Series> series_by_pages(const std::vector<Page>& pages) {
  const bool has_full_size = !std::ranges::all_of(pages, &Page::is_preview);
  std::vector<Series> all;
  std::vector<std::size_t> undescribed;
  for (Index at = 0; at < std::ssize(pages); ++at) {
    const Page& page = pages[at];
    if (page.is_preview && has_full_size) continue;
    if (page.starts && page.starts->page_count() <= std::ssize(pages) - at) {
      all.push_back(*page.starts);
      all.back().pages = run_of(at, page.starts->page_count());
      at = all.back().pages.back();
      continue;
    }
    auto same = std::ranges::find(undescribed, page.format,
                                  [&](std::size_t i) { return pages[all[i].pages[0]].format; });
    if (same == undescribed.end()) {
      same = undescribed.insert(same, all.size());
      all.push_back({"q", {0}});
    }
    all[*same].pages.push_back(at);
    ++all[*same].shape[0];
  }
  return all;
}

}  // namespace kerf::io
