#include "nodes/io/decode.h"

#include "nodes/io/open.h"
#include "nodes/io/pixels.h"

namespace kerf::io {
namespace {

// The allow-list of metadata. A position, a date or a thumbnail never gets past here.
Value file_record(const std::string& path, const Header& header, const Value& placement) {
  const std::string& profile = header.icc_profile;
  return Value::record(
      "file",
      {{"name", Value::of_text(path)},
       {"placement", placement},
       {"linear", header.is_linear ? to_value(true) : Value()},
       {"facing", header.facing.empty() ? Value() : Value::of_text(header.facing)},
       {"icc_profile", profile.empty() ? Value() : Value::of_text(profile, Bytes::type.name)}});
}

Grid checked_grid(const std::string& path, const Header& header) {
  require_within_limit(path, header);
  Shape shape{header.height, header.width};
  if (header.orientation >= 5) std::swap(shape[0], shape[1]);
  if (header.depth > 0) shape.insert(shape.begin(), header.depth);
  const Placement& placement = header.placement;
  return Grid(shape, {placement.spacing.end() - shape.size(), placement.spacing.end()}, {},
              file_record(path, header, placement.value(shape)));
}

}  // namespace

ImageFile::ImageFile(std::string path, const Picks& picks, const std::vector<std::string>& slices)
    : path_(std::move(path)),
      decoder_(slices.empty() ? open_file(path_, picks) : open_slices(slices, picks)),
      grid_(checked_grid(path_, header())) {}

Image ImageFile::image(Context& context) {
  Array pixels = decoder_->pixels(context);
  if (header().premultiplied) unpremultiply(pixels, context);
  return Image(Field(grid_, upright(pixels, header().orientation, context)), header().has_alpha);
}

std::optional<Field> ImageFile::palette_indices(Context& context) {
  const std::optional<Array> indices = decoder_->palette_indices(context);
  if (!indices) return {};
  return Field(grid_, upright(*indices, header().orientation, context));
}

}  // namespace kerf::io
