// Taking out of masks and images what is not the object.
#pragma once

#include <kerf/node.h>

#include "nodes/refine/clean.h"
#include "nodes/refine/flatten.h"
#include "nodes/refine/morphology.h"

namespace kerf::refine {

struct CleanNode {
  static constexpr About about{
      "clean",
      "Drops a mask's small islands, and then fills its small holes. The object is connected "
      "across corners. A hole is background that does not reach the edge of the image."};
  In<Mask> given{"mask", "Set on the object."};
  In<Index> min_area{"min_area", "Islands of fewer pixels go.", 0, Range{0}};
  In<double> min_share{"min_share",
                       "So do those below this share of the largest; 1 keeps it alone.", 0.01,
                       Range{0, 1}};
  In<Index> min_hole_area{"min_hole_area", "Holes of fewer pixels are filled.", 0, Range{0}};
  In<double> min_hole_share{"min_hole_share",
                            "So are those below this share of the largest island.", 0.01, Range{0}};
  In<Seeds> fixed{"fixed", "An island or a hole that holds a marked pixel stays as it is.",
                  optional};
  Out<Mask> mask{"mask", "The cleaned mask."};

  void run(Context& context) {
    mask = clean(*given, {*min_area, *min_share, *min_hole_area, *min_hole_share, fixed.get()},
                 context);
  }
};

struct KeepPartsNode {
  static constexpr About about{
      "keep_parts",
      "Keeps the parts of a mask that the object's marks touch, and the largest ones. A part is "
      "connected across corners."};
  In<Mask> given{"mask", "Set on the object."};
  In<Seeds> fixed{"fixed", "A part that holds a seed of 2 or more stays. 1 marks the background.",
                  optional};
  In<Index> largest{"largest",
                    "So many of the largest parts stay, marked or not. Absent, it is 0, or 1 if "
                    "no part is marked.",
                    optional, Range{0}};
  Out<Mask> mask{"mask", "The parts that stay."};

  void run(Context& context) {
    mask = keep_parts(*given, fixed.get(), largest.as_optional(), context);
  }
};

struct MorphologyNode {
  static constexpr About about{
      "morphology",
      "Erodes, dilates, opens or closes a mask by an exact disc, or in a volume a ball. What lies "
      "beyond the image has no effect."};
  In<Mask> given{"mask", "Set on the object."};
  In<std::string> op{"op",
                     "Opening drops the parts that the disc does not fit into, and closing fills "
                     "such gaps.",
                     "open", OneOf{"erode|dilate|open|close"}};
  In<double> radius{"radius",
                    "The disc holds the pixels that are at most this far from its centre, in "
                    "pixels along the most finely spaced axis. 1 is a cross, and 1.5 is 3x3.",
                    1.5, Range{0}};
  Out<Mask> mask{"mask", "The result."};

  void run(Context& context) {
    const Morph operation = *op == "erode"    ? Morph::erode
                            : *op == "dilate" ? Morph::dilate
                            : *op == "open"   ? Morph::open
                                              : Morph::close;
    mask = morph(*given, operation, *radius, context);
  }
};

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

using CleaningNodes = Nodes<CleanNode, KeepPartsNode, MorphologyNode, FlattenNode>;

}  // namespace kerf::refine
