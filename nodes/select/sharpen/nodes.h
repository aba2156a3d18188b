// From a rough mask, or rough labels, to exact ones.
#pragma once

#include <kerf/node.h>

#include "nodes/features/white_port.h"
#include "nodes/select/hints.h"
#include "nodes/select/sharpen/sharpen.h"
#include "nodes/select/sharpen/snap.h"

namespace kerf::select {

struct Sharpen {
  static constexpr About about{
      "sharpen",
      "Makes a rough mask exact at the image's resolution. It enlarges the mask in steps, and at "
      "each follows thin parts outwards and cuts a band along the outline by the colours on its "
      "two sides. In a volume it only cuts the band."};
  In<Image> image{"image", "The picture or volume."};
  In<Mask> rough{"mask", "On a thumbnail's grid, or of any size over the whole image.", new_grid};
  In<Box> box{"box", "Around the object.", optional};
  In<Seeds> fixed{"fixed",
                  "All hard constraints, as select.hints makes them of that box. Absent, what is "
                  "outside the box or transparent is background.",
                  optional};
  In<double> gamma{"gamma", "What an outline costs between equal neighbours, in nats.",
                   SharpenOptions{}.gamma, Range{0, 1e6}};
  In<double> white = features::white_port();
  Out<Mask> mask{"mask", "On the image's grid.", new_grid};

  void run(Context& context) {
    std::optional<Seeds> marks;
    if (fixed) {
      marks = *fixed;
    } else if (image->has_alpha() || image->grid().depth() > 1) {
      marks =
          fix_marks(*image, {.box = box.get(), .required = false, .transparent = true}, context);
    }
    const SharpenOptions options{box.get(), marks ? &*marks : nullptr, *gamma,
                                 features::levels_up_to(white.get())};
    mask = sharpen(*rough, *image, options, context.scratch<KnownTiles>(), context);
  }
};

struct Snap {
  static constexpr About about{
      "snap",
      "Moves the boundaries between labels onto an image's edges, by a minimum cut in a band along "
      "them. Each pixel there chooses between its label and a neighbouring one, by their colours "
      "around it. Coarse labels are enlarged in steps, with a cut at each."};
  In<Labels> given{"labels", "On the features' grid, or a coarser one over the same ground."};
  In<Features> features{"features", "Colours, or any other features."};
  In<Seeds> fixed{"fixed", "Where it is k + 1, the pixel gets label k.", optional};
  In<double> radius{"radius",
                    "How far a boundary may move in a step, in pixels of the grid before.",
                    SnapOptions{}.radius, Range{0, 1000}};
  In<double> gamma{"gamma", "What a boundary costs between equal neighbours, in nats.",
                   SnapOptions{}.gamma, Range{0, 1e6}};
  Out<Labels> labels{"labels", "On the features' grid.", new_grid};

  void run(Context& context) {
    labels = snap(*given, *features, {*radius, *gamma, fixed.get()}, context);
  }
};

using SharpenNodes = Nodes<Sharpen, Snap>;

}  // namespace kerf::select
