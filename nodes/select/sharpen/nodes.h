// From a rough mask to an exact one.
#pragma once

#include <kerf/node.h>

#include "nodes/features/white_port.h"
#include "nodes/select/hints.h"
#include "nodes/select/sharpen/sharpen.h"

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

using SharpenNodes = Nodes<Sharpen>;

}  // namespace kerf::select
