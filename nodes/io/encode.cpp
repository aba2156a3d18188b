#include "nodes/io/encode.h"

#include <kerf/strips.h>

#include <algorithm>

#include "nodes/io/file_formats.h"
#include "nodes/io/pixels.h"
#include "nodes/io/profiles.h"

namespace kerf::io {
namespace {

template <class... Parts>
Error refusal(const std::string& path, const Parts&... parts) {
  return Error("cannot write ", path, ": ", parts...);
}

const FileFormat& checked_format(const Image& image, const std::string& path) {
  const FileFormat& format = format_for(path);
  const Grid& grid = image.grid();
  if (grid.rank() == 1 || grid.size() == 0) {
    throw refusal(path, "an image file holds a picture of at least one pixel, but this is ",
                  grid.size_text(), ". Write .npy or .npz.");
  }
  if (grid.rank() == 3 && format.stack_codec == nullptr) {
    throw refusal(path, "this format holds a flat picture, but this is ", grid.size_text(),
                  ". Write .tif, .nii.gz or .npy, or read one slice with slice=.");
  }
  if (format.holds_channels(image.colors(), image.has_alpha())) return format;
  if (image.has_alpha() && format.holds_channels(image.colors(), false)) {
    throw refusal(path, "this format would lose the image's alpha. Write .png or .tif.");
  }
  throw refusal(path, "this format cannot hold ", image.colors(),
                image.colors() == 1 ? " channel" : " channels", ". Write .tif or .npy.");
}

// Floats that are mostly well above 1 are the numbers of an 8-bit or 16-bit picture. A few such are
// highlights or hot pixels. Zeros say nothing, for a cut-out is full of them.
Levels levels_of_floats(const Image& image, Context& context) {
  const auto large_less_small = [&](Strip strip) {
    Index balance = 0;
    StripBuffer<float> stored;
    for (int c = 0; c < image.colors(); ++c) {
      image.read_part(strip.row, strip.x, strip.size, c, stored.data());
      for (Index i = 0; i < strip.size; ++i) balance += stored[i] >= 2 ? 1 : stored[i] > 0 ? -1 : 0;
    }
    return balance;
  };
  if (sum_strips(image.grid(), context, large_less_small) <= 0) return {0, 1};
  return {0, image.finite_range(context).white < 255.5 ? 255.0 : 65535.0};
}

// Black and white, where they cannot be left to the reader. Unlike Image::levels it never stretches
// the data's own range, which would make the file's numbers mean something else in each image.
Levels levels_to_write(const Image& image, const FileFormat& format, Context& context) {
  if (image.stated_levels()) return *image.stated_levels();
  const DType dtype = image.data().dtype();
  if (is_floating(dtype)) {
    return format.holds(KERF_FLOAT32) ? Levels{0, 1} : levels_of_floats(image, context);
  }
  if (visit_dtype(dtype, []<class T>(T) { return std::is_unsigned_v<T>; })) {
    return image.levels(context);
  }
  return {0, format.holds(KERF_UINT8) ? opaque(format.holds(KERF_UINT16) ? KERF_UINT16 : KERF_UINT8)
                                      : 1};
}

Conversion conversion_for(const Image& image, const FileFormat& format, Context& context) {
  const DType dtype = image.data().dtype();
  const bool premultiply = image.has_alpha() && format.is(FileFormat::premultiplied);
  const std::optional<Levels>& stated = image.stated_levels();
  const bool natural = !stated || (stated->black == 0 && stated->white == opaque(dtype));
  // The formats for stacks are read by programs that want the numbers, and not by viewers.
  const bool is_data = is_floating(dtype) && format.stack_codec != nullptr;
  if ((natural || is_data) && format.holds(dtype)) return {dtype, {}, premultiply};
  const Levels levels = levels_to_write(image, format, context);
  if (format.holds(KERF_FLOAT32) && (is_floating(dtype) || !format.holds(KERF_UINT8))) {
    return {KERF_FLOAT32, levels, premultiply};
  }
  const bool deep = size_of(dtype) > 1 && levels.white - levels.black != 255;
  return {deep && format.holds(KERF_UINT16) ? KERF_UINT16 : KERF_UINT8, levels, premultiply};
}

// A profile is for one kind of pixel, which bytes 16 to 19 name. That of a CMYK file, or of the
// colour photo behind a grey result, would make viewers reject or misread the new file.
std::string_view fitting_profile(const Image& image, const Value& stored) {
  if (!stored || stored.text().size() < 20) return {};
  const std::string_view space = stored.text().substr(16, 4);
  const bool fits = image.colors() == (space == "RGB " ? 3 : space == "GRAY" ? 1 : 0);
  return fits ? stored.text() : std::string_view();
}

std::string encode(const Picture& picture, const Grid& grid, const FileFormat& format,
                   const std::string& path, Context& context) {
  try {
    if (format.stack_codec == nullptr) return format.codec().encode(picture, format.name, context);
    const Hyperstack stack{Field(grid, picture.pixels), picture.has_alpha, picture.icc_profile,
                           Placement::of(grid)};
    return format.stack_codec().encode(stack, lowercase_name(path), context);
  } catch (const Error& error) {
    throw refusal(path, error.what());
  }
}

// For one plane whose numbers are not colours, and must come back exactly.
std::string encode_exactly(const Field& field, const std::string& path, Context& context) {
  const DType dtype = field.data().dtype();
  const FileFormat& format = format_for(path);
  const char* others = dtype == KERF_INT32 ? ".tif or .npy." : ".png, .tif or .npy.";
  if (!format.is(FileFormat::lossless)) {
    throw refusal(path, format.name == std::string_view("jpeg") ? "JPEG" : "this format",
                  " is lossy, and would change the labels or the mask. Write ", others);
  }
  if (!format.holds(dtype)) {
    throw refusal(path, "this format would change the labels, which need ", name_of(dtype),
                  ". Write ", others);
  }
  return encode({.pixels = field.data(), .colors = 1}, field.grid(),
                checked_format(Image(field), path), path, context);
}

// Stores the lowest byte of each label, which mostly is all of it, and returns the bits in use.
std::uint32_t narrow(const Labels& labels, Planes<std::uint8_t>& bytes, Context& context) {
  const Grid& grid = labels.grid();
  const auto bits_in_rows = [&](Index begin, Index end) {
    std::uint32_t bits = 0;
    for (Index y = begin; y < end; ++y) {
      std::uint8_t* to = bytes.row(y);
      for (const std::int32_t label : std::span(labels.row(y), grid.width())) {
        bits |= label;
        *to++ = static_cast<std::uint8_t>(label);
      }
    }
    return bits;
  };
  return context.reduce(grid.rows(), Context::row_grain(grid), std::uint32_t{0}, bits_in_rows,
                        [](std::uint32_t& all, std::uint32_t part) { all |= part; });
}

// The bits of an index are dealt out to red, green and blue in turn, from their highest bits down.
constexpr auto voc_palette = [] {
  std::array<std::array<std::uint8_t, 3>, 256> colors{};
  for (int index = 0; index < 256; ++index) {
    for (int bit = 0; bit < 8; ++bit) colors[index][bit % 3] |= (index >> bit & 1) << (7 - bit / 3);
  }
  return colors;
}();

}  // namespace

std::string encode_image(const Image& image, const std::string& path, int quality,
                         Context& context) {
  const FileFormat& format = checked_format(image, path);
  Conversion conversion = conversion_for(image, format, context);
  // A cut-out of HDR is a photograph, whose highlights a screen would clip too.
  conversion.clip = image.has_alpha() && is_floating(image.data().dtype()) &&
                    !is_floating(conversion.dtype) && image.grid().file().find("linear");
  const std::optional<Array> pixels = file_pixels(image, conversion, context);
  if (!pixels) {
    const Levels levels = conversion.levels.value_or(Levels{});
    throw refusal(path, "this format holds only black to white, here ", levels.black, " to ",
                  levels.white, ", and the image has other values. Write .tif or .npy to keep ",
                  "them, or pass it through refine.picture to look at it.");
  }
  const Value profile =
      conversion.clip ? Value::of_text(linear_profile()) : image.grid().file().find("icc_profile");
  return encode({*pixels, image.colors(), image.has_alpha(), conversion.premultiply,
                 fitting_profile(image, profile), quality},
                image.grid(), format, path, context);
}

std::string encode_mask(const Mask& mask, const std::string& path, Context& context) {
  return encode_exactly(as_gray(mask, context), path, context);
}

std::string encode_labels(const Labels& labels, const std::string& path, Context& context) {
  Planes<std::uint8_t> bytes(labels.grid(), context);
  const std::uint32_t bits = narrow(labels, bytes, context);
  if (bits <= 0xFF) return encode_exactly(bytes, path, context);
  if (bits <= 0xFFFF) return encode_exactly(Planes<std::uint16_t>(labels, context), path, context);
  return encode_exactly(labels, path, context);
}

std::string encode_palette(const Labels& labels, Context& context) {
  const std::string path = "a palette .png";
  Planes<std::uint8_t> indices(labels.grid(), context);
  if (narrow(labels, indices, context) > 0xFF) {
    throw refusal(path, "it holds only the labels 0 to 255.");
  }
  return encode({.pixels = indices.data(), .colors = 1, .palette = voc_palette}, labels.grid(),
                checked_format(Image(indices), path), path, context);
}

}  // namespace kerf::io
