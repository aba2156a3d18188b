// What takes touching objects apart: distances, peaks and the watershed.
#pragma once

#include <kerf/node.h>

#include "nodes/features/spacing.h"
#include "nodes/regions/distance.h"
#include "nodes/regions/watershed/watershed.h"

namespace kerf::regions {

struct DistanceNode {
  static constexpr About about{
      "distance",
      "Measures the exact distance from each pixel to the nearest clear one. Beyond the image "
      "nothing is clear, and in a full mask each distance is the length of the diagonal."};
  In<Mask> mask{"mask", "Set on the objects."};
  In<std::string> unit{"unit", "That of the grid's spacing, or the smallest side of a pixel.",
                       "physical", OneOf{"physical|pixel"}};
  Out<Image> distance{"distance", "In floats, and 0 where the mask is clear."};

  void run(Context& context) {
    const double step = *unit == "pixel" ? 1 : features::smallest_side(mask->grid());
    distance = Image(distance_to_clear(*mask, step, context));
  }
};

struct TerrainInputs {
  In<Image> heights{"heights", "One channel, whose numbers count as stored."};
  In<Mask> mask{"mask", "Only the pixels that are set here take part.", optional};
  In<int> connectivity{"connectivity", "4 or 6 joins across sides, 8 or 26 across corners too.", 8};

  Planes<float> plane(Context& context) const { return {*heights, context}; }
  TerrainOptions options(bool upside_down) const {
    return {upside_down, touch_of(*connectivity), mask.get()};
  }
};

struct MaximaNode : TerrainInputs {
  static constexpr About about{
      "maxima",
      "Marks the peaks that stand out: the h-maxima. A peak's prominence is how far one must "
      "descend from it to reach a higher one. The highest of each part of the mask always counts."};
  In<double> prominence{"prominence", "The least that counts, in the units of the heights.", 1,
                        Range{0}};
  In<double> share{"share", "It must also be this share of the peak's own height.", 0, Range{0, 1}};
  Out<Seeds> seeds{"seeds", "One pixel of each peak, from 1 in the order of the scan."};
  Out<Index> count{"count", "How many there are."};
  Out<Labels> labels{"labels",
                     "The watershed from them, in less time than regions.watershed takes."};

  void run(Context& context) {
    const DeepPits peaks(plane(context), {*prominence, *share}, options(true), context);
    count = peaks.count();
    if (seeds.wanted()) seeds = Seeds(peaks.seeds(context), context);
    if (labels.wanted()) labels = peaks.catchments(context);
  }
};

struct WatershedNode : TerrainInputs {
  static constexpr About about{
      "watershed",
      "Floods heights from seeds. Each pixel goes to a seed that it reaches over the lowest pass, "
      "and a slope that is level is divided by distance."};
  In<Labels> seeds{"seeds", "Any labels, with 0 where there is no seed."};
  In<bool> peaks{"peaks", "Flood from the top down, as for a distance transform.", false};
  Out<Labels> labels{"labels", "Those of the seeds; 0 outside the mask, and where none arrives."};

  void run(Context& context) {
    labels = watershed(plane(context), *seeds, options(*peaks), context);
  }
};

using FloodNodes = Nodes<DistanceNode, MaximaNode, WatershedNode>;

}  // namespace kerf::regions
