// What ImageJ, OME and tifffile write into a TIFF's description. Each reader sees every input.
#include <cmath>

#include "nodes/io/tiff/descriptions.h"
#include "tests/fuzz/target.h"

namespace kerf::fuzz {
namespace {

constexpr Index pages_in_file = 12;

void check_series(const io::Series& series) {
  require(series.axes.size() == series.shape.size(), "each axis has a letter");
  require(series.page_count() >= 0, "the number of pages is not negative");
  for (const Index page : series.pages)
    require(page >= 0 && page < pages_in_file, "each page is in the file");
  for (const double size : series.placement.spacing)
    require(size > 0 && std::isfinite(size), "a pixel has a size");
}

void run_tiff(std::string_view input, Context& /*context*/) {
  if (const auto series = io::imagej_series(input, {2, 0})) check_series(*series);
  if (const auto series = io::shaped_series(input, 20)) check_series(*series);
  require(io::shaped_axes(input).find_first_not_of("tzcyxsq") == std::string::npos,
          "axes have known letters");
  if (input.find("DimensionOrder") != std::string_view::npos) io::ome_placement(input);
  const auto all = io::ome_series(input, pages_in_file, "a.ome.tif");
  for (const io::Series& series : all.value_or(std::vector<io::Series>())) {
    check_series(series);
    require(std::ssize(series.pages) == series.page_count(), "each plane has a page");
  }
}

Words tiff_seeds() {
  return {"ImageJ=1.54f\nimages=12\nchannels=2\nslices=3\nframes=2\nfinterval=2\ntunit=ms\n",
          "ImageJ=1.54f\nunit=micron\nzunit=nm\nyunit=mm\nspacing=0.5\ncf=0\nc0=-32768\nc1=1\n",
          "SCIFIO=0.1\r\nimages=5\r\nunit=\\u00B5m",
          R"({"shape": [2, 1, 6, 4, 5], "axes": "TCZYX"})",
          R"(<OME UUID="u"><Image><Pixels DimensionOrder="XYCZT" SizeC="6" SizeZ="3" SizeT="2"
PhysicalSizeX="0.5" PhysicalSizeZ="2" PhysicalSizeZUnit="nm" TimeIncrement="3"
TimeIncrementUnit="min"><Channel SamplesPerPixel="3"/><TiffData PlaneCount="12"/>
<TiffData IFD="1" FirstC="1" FirstZ="2" FirstT="0"><UUID>u</UUID></TiffData></Pixels></Image></OME>)",
          R"(<o:OME><o:Image><o:Pixels DimensionOrder="XYZTC" SizeZ="2"><o:TiffData NumPlanes="2">
<o:UUID FileName="a.ome.tif"/></o:TiffData></o:Pixels></o:Image></o:OME>)"};
}

const Target tiff_target("tiff", run_tiff, tiff_seeds);

}  // namespace
}  // namespace kerf::fuzz
