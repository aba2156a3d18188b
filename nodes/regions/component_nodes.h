// Connected regions: found in labels, or freed of small ones.
#pragma once

#include <kerf/node.h>

#include "nodes/regions/absorb.h"
#include "nodes/regions/components.h"

namespace kerf::regions {

struct FromLabels {
  In<Whole<Labels>> given{"labels", "A mask, or labels of any kind."};
  In<bool> background{
      "background", "Whether label 0 is background. Turn it off for the labels of clusters.", true};
  In<Mask> mask{"mask", "Where it is clear is background.", optional};
  Out<Labels> labels{"labels", "From 1 in the order of the scan, and 0 on the background."};
  Out<Index> count{"count", "How many regions there are."};

  Parts parts(Touch touch, Context& context) const {
    return connected_parts(Field(given->value()),
                           {*background ? std::optional(0) : std::nullopt, mask.get()}, touch,
                           context);
  }
  void give(const Parts& parts, Context& context) {
    count = parts.count;
    if (labels.wanted()) labels = parts.paint(context).labels;
  }
};

struct ComponentsNode : FromLabels {
  static constexpr About about{"components",
                               "Gives each connected part of each label a number of its own."};
  In<int> connectivity{"connectivity", "4 or 6 joins across sides, 8 or 26 across corners too.", 4};

  void run(Context& context) { give(parts(touch_of(*connectivity), context), context); }
};

struct AbsorbSmallNode : FromLabels {
  static constexpr About about{
      "absorb_small",
      "Splits labels into connected regions, and merges each small one into a neighbour. The "
      "smallest go first. A region that touches only background stays."};
  In<Index> min_area{"min_area", "Regions of fewer pixels are merged.", 20, Range{0}};
  In<Features> features{"features",
                        "A region joins the neighbour with the nearest mean. Absent, it joins the "
                        "one with the longest common border.",
                        optional};

  void run(Context& context) {
    give(absorb_small(parts(Touch::sides, context),
                      {.min_area = *min_area, .features = features.get()}, context),
         context);
  }
};

using ComponentNodes = Nodes<ComponentsNode, AbsorbSmallNode>;

}  // namespace kerf::regions
