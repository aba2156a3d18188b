// The nodes that clean a mask up.
#pragma once

#include <kerf/node.h>

#include "nodes/refine/masks/clean.h"
#include "nodes/refine/masks/morphology.h"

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

using MaskNodes = Nodes<CleanNode, KeepPartsNode, MorphologyNode>;

}  // namespace kerf::refine
