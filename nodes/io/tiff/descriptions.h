// What ImageJ, OME and tifffile say of a TIFF's pages, in the description of the first.
#pragma once

#include "nodes/io/stack.h"

namespace kerf::io {

// Pages that make one array.
struct Series {
  std::string axes;  // Those that count the pages, the slowest first.
  Shape shape;
  std::vector<Index> pages;  // Their places in the file. Empty for those that simply follow.
  Placement placement;
  double slope = 1;  // As in Stack.
  double intercept = 0;

  // It saturates.
  Index page_count() const;
};

// `resolution` is in pixels for each unit, along y and x.
std::optional<Series> imagej_series(std::string_view description, std::array<double, 2> resolution);
std::string imagej_description(const Hyperstack& stack, int channel_pages);

// From the JSON that tifffile writes. A page has so many numbers.
std::optional<Series> shaped_series(std::string_view description, Index page_size);
// A letter for each axis but those of length 1, if it names them. They need not be those of a page:
// tifffile stores three slices as the planes of an RGB picture, and (y, x, 7) as narrow pages.
std::string shaped_axes(std::string_view description);

// Those whose planes are all among this file's `pages`. Nothing if it is not OME-XML.
std::optional<std::vector<Series>> ome_series(std::string_view description, Index pages,
                                              std::string_view file_name);
// That of its first image, wherever the planes are.
Placement ome_placement(std::string_view description);
std::string ome_description(const Hyperstack& stack, int channel_pages);

// Sets the spacing and the unit, which is that of x, from sizes along z, y and x and their units.
void set_sizes(Placement& placement, std::array<double, 3> sizes,
               const std::array<std::string_view, 3>& units);
// 0 if the unit is not known.
double seconds_in(std::string_view unit);

}  // namespace kerf::io
