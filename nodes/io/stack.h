// What lies between the libraries for TIFF and NIfTI and the meaning of their axes. Each is in a
// module that is loaded when its format first turns up.
#pragma once

#include <kerf/field.h>

#include "nodes/basic/axes.h"
#include "nodes/io/codec.h"

namespace kerf::io {

// TIFF has two ways to store L*a*b*: with signed a* and b*, and as ICC profiles of version 2 do.
enum class ColorModel { direct, cmyk, lab, icc_lab };

inline int colors_of(ColorModel model) { return model == ColorModel::cmyk ? 4 : 3; }

// An open file whose header has been read. It holds one array, in C order. The first `outer` axes
// count its pages, which can be read singly; the others, y and x among them, are within a page.
class Stack {
 public:
  virtual ~Stack() = default;

  // Fills `to` with these pages, whose numbers ascend.
  virtual void read(std::span<const Index> pages, std::byte* to, Context& context) = 0;

  void add_outer(char letter, Index length) {
    if (length == 1) return;
    axes.insert(outer, 1, letter);
    shape.insert(shape.begin() + outer++, length);
  }

  std::string axes;  // The letters of axes.h.
  Shape shape;
  int outer = 0;
  DType dtype = KERF_UINT8;
  double slope = 1;  // A stored number n means slope * n + intercept.
  double intercept = 0;
  Header header;                          // But for the size.
  ColorModel model = ColorModel::direct;  // Any other is that of one picture.
  // One picture in colours that are the general codec's to work out. Only its placement is of use,
  // unless it has axes: then its numbers are shown by a palette or inverted, and may be labels.
  bool is_photo = false;
};

// All that goes into a file.
struct Hyperstack {
  Field field;  // Interleaved.
  bool has_alpha;
  std::string_view icc_profile;
  Placement placement;

  Index frames() const { return std::max<Index>(placement.frames, 1); }
  Index depth() const { return field.grid().depth() / frames(); }
  bool has_depth() const { return field.grid().rank() == 3 && !placement.flat_frames; }
};

// Errors give only the cause. `name` is the file's, in lower case.
struct StackCodec {
  std::unique_ptr<Stack> (*open)(const std::string& path, const Picks& picks);
  std::string (*encode)(const Hyperstack& stack, std::string_view name, Context& context);
};

const StackCodec& tiff_codec();
const StackCodec& nifti_codec();

// The index of the series to read, of so many.
inline Index picked_series(Index count, const Picks& picks, std::string_view sizes = {}) {
  if (count == 1 && (picks.is_companion || picks.series.value_or(0) == 0)) return 0;
  if (picks.series && *picks.series < count) return *picks.series;
  throw Error("it holds ", count, " series", sizes, ". Pick one with series=0",
              count > 1 ? concat(" to ", count - 1) : "", ".");
}

}  // namespace kerf::io
