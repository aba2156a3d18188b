// OME-XML, in the schema of 2016-06.
#include <pugixml.hpp>

#include "nodes/io/tiff/descriptions.h"

namespace kerf::io {
namespace {

// Whatever the prefix of their namespace.
std::vector<pugi::xml_node> children(const pugi::xml_node& parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node& child : parent.children()) {
    const std::string_view full = child.name();
    if (full.substr(full.find(':') + 1) == name) found.push_back(child);
  }
  return found;
}

double size_in(const pugi::xml_node& pixels, const std::string& name, double fallback) {
  const std::string_view text = pixels.attribute(name.c_str()).value();
  std::from_chars(text.data(), text.data() + text.size(), fallback);
  return fallback;
}

Series layout_of(const pugi::xml_node& pixels) {
  Series series;
  const std::string_view order = pixels.attribute("DimensionOrder").value();
  const std::vector<pugi::xml_node> channels = children(pixels, "Channel");
  const Index samples = channels.empty() ? 1 : channels[0].attribute("SamplesPerPixel").as_int(1);
  if (!std::ranges::is_permutation(order, std::string_view("XYZCT")) || !order.starts_with("XY") ||
      samples < 1) {
    throw Error("its OME-XML is damaged.");
  }
  for (const char letter : {order[4], order[3], order[2]}) {
    const Index length = pixels.attribute(concat("Size", letter).c_str()).as_int(1);
    series.axes += static_cast<char>(letter - 'A' + 'a');
    series.shape.push_back(letter == 'C' ? std::max<Index>(length / samples, 1) : length);
  }
  std::array<double, 3> sizes{};
  std::array<std::string_view, 3> units;
  for (int axis = 0; axis < 3; ++axis) {
    const std::string name = concat("PhysicalSize", "ZYX"[axis]);
    sizes[axis] = size_in(pixels, name, 0);
    units[axis] = pixels.attribute((name + "Unit").c_str()).as_string(sizes[axis] > 0 ? "um" : "");
  }
  set_sizes(series.placement, sizes, units);
  series.placement.interval = size_in(pixels, "TimeIncrement", 0) *
                              seconds_in(pixels.attribute("TimeIncrementUnit").as_string("s"));
  return series;
}

// A TiffData puts a run of planes at a run of pages. Returns whether each plane has a page.
template <class IsHere>
bool find_pages(const pugi::xml_node& pixels, Index pages, const IsHere& is_here, Series& series) {
  const Index planes = series.page_count();
  if (planes < 1 || planes > pages) return false;
  series.pages.assign(planes, -1);
  for (const pugi::xml_node& data : children(pixels, "TiffData")) {
    if (!std::ranges::all_of(children(data, "UUID"), is_here)) continue;
    Index plane = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const std::string name = concat("First", static_cast<char>(series.axes[axis] - 'a' + 'A'));
      plane = plane * series.shape[axis] + data.attribute(name.c_str()).as_uint();
    }
    const Index page = data.attribute("IFD").as_uint();
    const Index count =
        data.attribute("PlaneCount")
            .as_llong(data.attribute("NumPlanes").as_llong(data.attribute("IFD") ? 1 : planes));
    for (Index i = 0; i < count && plane + i < planes && page + i < pages; ++i)
      series.pages[plane + i] = page + i;
  }
  return std::ranges::count(series.pages, -1) == 0;
}

const char* pixel_type(DType dtype) {
  return dtype == KERF_FLOAT32 ? "float" : dtype == KERF_FLOAT64 ? "double" : name_of(dtype);
}

}  // namespace

std::optional<std::vector<Series>> ome_series(std::string_view description, Index pages,
                                              std::string_view file_name) {
  pugi::xml_document document;
  if (description.find("OME") == std::string_view::npos) return {};
  document.load_buffer(description.data(), description.size());
  const std::vector<pugi::xml_node> roots = children(document, "OME");
  if (roots.empty()) return {};
  // A file may have been renamed.
  const auto is_here = [&](const pugi::xml_node& uuid) {
    const std::string_view own = roots[0].attribute("UUID").value();
    return own.empty() ? uuid.attribute("FileName").value() == file_name
                       : own == uuid.child_value();
  };
  std::vector<Series> all;
  for (const pugi::xml_node& image : children(roots[0], "Image")) {
    for (const pugi::xml_node& pixels : children(image, "Pixels")) {
      Series series = layout_of(pixels);
      if (find_pages(pixels, pages, is_here, series)) all.push_back(std::move(series));
    }
  }
  return all;
}

Placement ome_placement(std::string_view description) {
  pugi::xml_document document;
  document.load_buffer(description.data(), description.size());
  const pugi::xml_node pixels = document.find_node(
      [](const pugi::xml_node& node) { return !node.attribute("DimensionOrder").empty(); });
  return pixels.empty() ? Placement() : layout_of(pixels).placement;
}

std::string ome_description(const Hyperstack& stack, int channel_pages) {
  const Grid& grid = stack.field.grid();
  const Placement& placement = stack.placement;
  std::string text =
      R"(<?xml version="1.0" encoding="UTF-8"?>)"
      R"(<OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06" Creator="kerf">)"
      R"(<Image ID="Image:0"><Pixels ID="Pixels:0" DimensionOrder="XYCZT")";
  const auto add = [&](std::string_view name, const auto& value) {
    text += concat(" ", name, "=\"", value, "\"");
  };
  add("Type", pixel_type(stack.field.data().dtype()));
  add("SizeX", grid.width());
  add("SizeY", grid.height());
  add("SizeZ", stack.depth());
  add("SizeC", stack.field.channels());
  add("SizeT", stack.frames());
  if (channel_pages < stack.field.channels()) add("Interleaved", true);
  const std::string& unit = placement.unit;
  const bool has_sizes = !unit.empty() || placement.spacing != Placement().spacing;
  for (int axis = stack.has_depth() ? 0 : 1; axis < 3 && has_sizes; ++axis) {
    const std::string name = concat("PhysicalSize", "ZYX"[axis]);
    add(name, placement.spacing[axis]);
    add(name + "Unit", unit.empty()     ? "pixel"
                       : unit == "um"   ? "&#181;m"
                       : unit == "inch" ? "in"
                                        : unit);
  }
  if (placement.frames > 0 && placement.interval > 0) add("TimeIncrement", placement.interval);
  text += ">";
  for (int channel = 0; channel < channel_pages; ++channel) {
    text += concat(R"(<Channel ID="Channel:0:)", channel, R"(" SamplesPerPixel=")",
                   stack.field.channels() / channel_pages, R"("/>)");
  }
  return concat(text, R"(<TiffData IFD="0" PlaneCount=")", grid.depth() * channel_pages,
                R"("/></Pixels></Image></OME>)");
}

}  // namespace kerf::io
