#include <kerf/node.h>

#include "nodes/io/codec.h"
#include "nodes/io/decode.h"
#include "nodes/io/encode.h"
#include "nodes/io/join.h"
#include "nodes/io/labels/read_labels.h"
#include "nodes/io/labels/read_mask.h"
#include "nodes/io/pixels.h"

namespace kerf::io {
namespace {

struct Reader {
  In<std::string> path{"path", "The file."};
  In<std::vector<std::string>> slices{"slices", "A file for each slice, if the path is a folder.",
                                      optional};
  In<Index> series{"series", "Which of a TIFF's separate images to read, from 0.", optional,
                   Range{0}};
  PickInputs picks;

  ImageFile open(std::string_view type) const {
    Picks picked = picks.for_type(type);
    picked.series = series.as_optional();
    return ImageFile(*path, picked, slices ? *slices : std::vector<std::string>());
  }
};

struct ReadImage : Reader {
  static constexpr About about{"read_image",
                               "Reads an image file. The result is upright, keeps the file's "
                               "dtype, and has straight alpha."};
  In<std::string> type{"type", "What it is read for. Of strokes and trimaps no channel is picked.",
                       "image"};
  Out<Image> image{"image", "The pixels."};
  Out<Grid> grid{"grid", "The size, which alone needs no decoding."};
  Out<int> orientation{"orientation", "EXIF's, from 1 to 8. It needs no decoding either."};
  Out<Index> depth{"depth", "How many slices the file has, whichever is picked."};
  Out<Index> time_points{"time_points", "How many the file has."};

  void run(Context& context) {
    ImageFile file = open(*type);
    depth = file.header().slices;
    time_points = file.header().time_points;
    grid = file.grid();
    orientation = file.header().orientation;
    if (image.wanted()) image = file.image(context);
  }
};

struct ReadMask : Reader {
  static constexpr About about{
      "read_mask",
      "Reads a mask from an image file. It is in alpha if that varies. In flat regions with hard "
      "edges, all but 0 is set; in a soft mask, what is above half of white."};
  Out<Mask> mask{"mask", "The pixels that are set."};

  void run(Context& context) {
    ImageFile file = open(Mask::type.name);
    mask = read_mask(file.image(context), file.path(), context);
  }
};

struct ReadLabels : Reader {
  static constexpr About about{
      "read_labels",
      "Reads labels from an image file. They are a palette's indices or a grey picture's numbers. "
      "Of colours, black is 0, and the others are 1, 2, ... from the highest #rrggbb down."};
  In<std::string> type{"type", "If it is seeds, white paper and the blends along soft edges are 0.",
                       "labels"};
  Out<Labels> labels{"labels", "The label of each pixel."};

  void run(Context& context) {
    ImageFile file = open(Labels::type.name);
    labels = read_labels(file, *type == Seeds::type.name, context);
  }
};

template <class T>
struct Writer {
  In<T> value{T::type.name, "What to write."};
  In<std::string> path{"path", "The file's name, whose extension picks the format."};
  Out<Bytes> bytes{"bytes", "The contents of the file."};
};

struct WriteImage : Writer<Image> {
  static constexpr About about{
      "write_image",
      "Encodes an image as a file. Depth and colour profile are kept where the format has them; "
      "losing alpha, or values beyond black and white, is an error."};
  In<int> quality{"quality", "Of a JPEG or WebP.", default_quality, Range{1, 100}};

  void run(Context& context) { bytes = Bytes(encode_image(*value, *path, *quality, context)); }
};

struct WriteMask : Writer<Mask> {
  static constexpr About about{"write_mask", "Encodes a mask as a lossless image of 0 and 255."};

  void run(Context& context) { bytes = Bytes(encode_mask(*value, *path, context)); }
};

struct WriteLabels : Writer<Labels> {
  static constexpr About about{
      "write_labels", "Encodes labels as a lossless grey image of 8, 16 or (in TIFF) 32 bits."};

  void run(Context& context) { bytes = Bytes(encode_labels(*value, *path, context)); }
};

struct WritePalette {
  static constexpr About about{"write_palette",
                               "Encodes labels as a PNG with the palette of PASCAL VOC."};
  In<Labels> labels{"labels", "From 0 to 255."};
  Out<Bytes> bytes{"bytes", "The contents of the file."};

  void run(Context& context) { bytes = Bytes(encode_palette(*labels, context)); }
};

struct Join {
  static constexpr About about{
      "join", "Puts slices or time points together, for writing as one TIFF or NIfTI file."};
  In<std::vector<Whole<Field>>> parts{"parts", "Of one type and size, in their order."};
  In<std::string> along{"along", "What each part is.", "slice", OneOf{"slice|time"}};
  Out<Whole<Field>> stack{
      "stack", "A volume. Time points follow each other in depth, and the writers part them again.",
      SameAs{"parts"}, new_grid};

  void run(Context& context) {
    std::vector<Value> values;
    for (const Whole<Field>& part : *parts) values.push_back(part.value());
    stack = Whole<Field>(joined(values, *along == "time", context));
  }
};

struct Upright {
  static constexpr About about{
      "upright", "Turns labels that were drawn on a photograph's stored pixels as a viewer would."};
  In<Labels> stored{"stored", "On the pixels as the file has them."};
  In<int> orientation{"orientation", "That of the photograph, as EXIF has it.", 1, Range{1, 8}};
  Out<Labels> labels{"labels", "On the pixels as they are shown.", new_grid};

  void run(Context& context) {
    if (stored->grid().rank() != 2 || stored->grid().size() == 0) {
      throw Error("only a picture can be turned, but this is ", stored->grid().size_text(), ".");
    }
    const Array turned = upright(stored->data(), *orientation, context);
    labels = Labels(Field(Grid::picture(turned.shape()[1], turned.shape()[0]), turned), context);
  }
};

}  // namespace

KERF_PLUGIN("io", KERF_VERSION, ReadImage, ReadMask, ReadLabels, WriteImage, WriteMask, WriteLabels,
            WritePalette, Join, Upright)

}  // namespace kerf::io
