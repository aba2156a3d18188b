#include <kerf/node.h>

#include "nodes/compose/canvas.h"
#include "nodes/compose/crop.h"
#include "nodes/compose/over.h"
#include "nodes/compose/srgb.h"
#include "nodes/features/white_port.h"

namespace kerf::compose {
namespace {

struct Crop {
  static constexpr About about{"crop", "Crops an image to its object. No pixel changes."};
  In<Image> image{"image", "A cut-out, or any picture or volume with a mask."};
  In<Mask> mask{"mask", "Set on the object. Absent, the image's alpha shows it.", optional};
  In<std::string> margin{"margin",
                         "What to keep on each side, as far as the image reaches: pixels, or a "
                         "share of the object's size, as 5% or 0.05.",
                         "0"};
  In<double> faint{"faint", "An alpha up to this does not count as the object.", 0.02, Range{0, 1}};
  Out<Image> result{"image", "That part of the image.", new_grid};
  Out<Box> box{"box", "Where it lies in the image."};

  void run(Context& context) {
    const Region region = widened(object_bounds(*image, mask.get(), *faint, context),
                                  parse_margin(*margin), image->grid());
    result = crop(*image, region);
    const int rank = image->grid().rank();
    Box bounds{{region.begin.begin(), region.begin.begin() + rank}};
    for (int axis = 0; axis < rank; ++axis) {
      bounds.bounds.push_back(static_cast<double>(region.end[axis] - region.begin[axis]));
    }
    box = bounds;
  }
};

struct Fit {
  static constexpr About about{
      "fit",
      "Scales an image to fit a transparent canvas, in its own proportions, and centres it. The "
      "filter is cubic and weighs colours by their alpha, so no hidden colour shows at the edges."};
  In<Image> image{"image", "A picture."};
  In<std::string> size{"size", "The canvas in pixels: 1200x800, or 1000 for a square.", "1000"};
  In<std::string> margin{
      "margin", "The least on each side: pixels, or a share of the canvas, as 5% or 0.05.", "0"};
  In<bool> enlarge{"enlarge", "Whether a small image is scaled up.", true};
  Out<Image> result{"image", "The canvas, in the image's dtype, with alpha.", new_grid};

  void run(Context& context) {
    const Grid canvas = parse_size(*size);
    const Region region = fitted(image->grid(), canvas, parse_margin(*margin), *enlarge);
    result = on_canvas(*image, canvas, region, context);
  }
};

struct Shown {
  In<Image> image{"image", "Grey or RGB, with or without alpha."};
  In<double> white = features::white_port();

  Image shown() const {
    return white ? Image(*image, image->has_alpha(), Levels{0, *white}) : *image;
  }
};

struct Srgb : Shown {
  static constexpr About about{
      "srgb",
      "Converts an image to sRGB from the ICC profile of its file. Without one, it is taken to be "
      "sRGB already."};
  Out<Image> result{"image", "RGB and any alpha, in 8 bits from 8, and otherwise in 16."};

  void run(Context& context) { result = srgb(shown(), shown_dtype(*image), context); }
};

struct Over : Shown {
  static constexpr About about{
      "over", "Lays a cut-out over a colour or an image, with both converted as by compose.srgb."};
  In<std::string> color{"color", "The background: a name, transparent, #f5f5f5 or 245,245,245.",
                        "white"};
  In<Image> scene{"scene", "An image in the colour's place, scaled to cover, and centred.",
                  optional};
  Out<Image> result{"picture", "In sRGB. It has alpha only if the background does."};

  void run(Context& context) {
    const Rgba plain = parse_rgba(*color);
    result = scene ? over(shown(), *scene, context) : over(shown(), plain, context);
  }
};

}  // namespace

KERF_PLUGIN("compose", KERF_VERSION, Crop, Fit, Srgb, Over)

}  // namespace kerf::compose
