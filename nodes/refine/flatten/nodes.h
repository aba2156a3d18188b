// The node that takes uneven light out of an image.
#pragma once

#include <kerf/node.h>

#include "nodes/refine/flatten/flatten.h"

namespace kerf::refine {

struct FlattenNode {
  static constexpr About about{
      "flatten",
      "Takes uneven light out of an image, and leaves its objects bright on black. It drops the "
      "image's gentle slopes, and then all that a box wider than the objects fits under. What is "
      "not given, and the level, are found from an even sample of the pixels."};
  In<Features> features{"features", "One channel."};
  In<std::string> objects{"objects",
                          "Whether they are brighter or darker than the background. With auto, the "
                          "background is what most of the image's rim looks like.",
                          "auto", OneOf{"auto|bright|dark"}};
  In<double> radius{"radius",
                    "That of the largest object, in pixels. Given, the box alone does the work.",
                    optional, Range{1}};
  In<double> smooth{"smooth",
                    "The sigma of a Gaussian that comes first, in pixels. Absent, it suits the "
                    "noise and the objects.",
                    optional, Range{0}};
  In<Mask> mask{"mask", "What lies outside it has no effect, and becomes 0.", optional};
  Out<Features> flat{"features", "How far each pixel stands out from the background."};
  Out<double> level{"level",
                    "Otsu's, raised if need be clear of noise and of the light's remains."};
  Out<double> typical{"typical_radius",
                      "Roughly that of the objects, in pixels; 0 if they are tiny."};

  void run(Context& context) {
    FlattenOptions options{.mask = mask.get()};
    if (*objects != "auto") options.bright = *objects == "bright";
    if (radius) options.radius = *radius;
    if (smooth) options.smooth = *smooth;
    const Flattened result = flatten(*features, options, context);
    flat = Features(result.contrast, context);
    level = result.level;
    typical = result.typical_radius;
  }
};

}  // namespace kerf::refine
