// A TIFF's pages, and the series that they make by themselves.
#pragma once

#include "nodes/io/tiff/descriptions.h"
#include "nodes/io/tiff/file.h"

namespace kerf::io {

struct Page {
  std::uint64_t offset;  // Of its directory.
  PageFormat format;
  bool is_preview;  // A thumbnail, a level of a pyramid, or GDAL's mask.
  std::optional<Series> starts;
  std::optional<Index> plain_at;  // See start_of_plain_pixels.
};

// From the current page on.
std::vector<Page> list_pages(const TiffFile& file);

// The numbers of so many pages.
std::vector<Index> run_of(Index first, Index count);

// Pages that nothing describes make one series for each format.
std::vector<Series> series_by_pages(const std::vector<Page>& pages);

}  // namespace kerf::io
