#include <kerf/node.h>

#include "nodes/measure/confidence.h"
#include "nodes/measure/difference.h"
#include "nodes/measure/region_table.h"
#include "nodes/measure/score_nodes.h"

namespace kerf::measure {
namespace {

struct Regions {
  static constexpr About about{"regions",
                               "Lists the area, centroid, box, size and intensity of each label."};
  In<Whole<Labels>> labels{"labels", "The regions. All pixels of one label count as one."};
  In<Image> image{"image", "Where the intensities and the spacing come from.", optional};
  In<bool> background{"background", "Whether label 0 is background, and gets no row.", false};
  In<Mask> mask{"mask", "Only the pixels that are set here count.", optional};
  Out<Table> table{
      "table",
      "In pixels: label, area, x, y, left, top, width and height, and for a volume z, front and "
      "depth. In the units of the spacing: size and equivalent diameter. In the image's own units: "
      "mean, min and max, or mean_0, min_0 and so on for each channel."};

  void run(Context& context) {
    table = region_table(Field(labels->value()),
                         {*background ? std::optional(0) : std::nullopt, mask.get()}, image.get(),
                         context);
  }
};

struct Difference {
  static constexpr About about{
      "difference",
      "Measures how far apart two values of any type are. Dtypes do not count, a mask is 0 and 1, "
      "and NaN equals NaN. It fails, saying where, if their structures, shapes or texts differ."};
  In<Value> actual{"actual", "The value to check."};
  In<Value> expected{"expected", "What it should be."};
  Out<double> largest{"distance", "The largest absolute difference of corresponding numbers."};
  Out<Image> picture{"picture", "Black where two fields agree, red to yellow as they differ more.",
                     new_grid};

  void run(Context& context) {
    const double found = distance(*actual, *expected, context);
    largest = found;
    if (picture.wanted()) picture = difference_picture(*actual, *expected, found, context);
  }
};

struct SamePartition {
  static constexpr About about{"same_partition",
                               "Tells whether two labellings are equal up to renaming."};
  In<Labels> actual{"actual", "The labels to check."};
  In<Labels> expected{"expected", "The regions that they should have."};
  Out<bool> same{"same", "True if only the labels' numbers differ."};

  void run(Context& context) {
    require_same_shape(actual->grid(), "actual", expected->grid(), "expected");
    same = overlaps(*actual, *expected, nullptr, context).are_one_to_one();
  }
};

struct Confidence {
  static constexpr About about{"confidence", "Estimates a mask's IoU without a truth."};
  In<Mask> mask{"mask", "Set on the object."};
  In<Field> probability{"probability", "That of the object at each pixel, from 0 to 1."};
  Out<double> confidence{"confidence", "The expected IoU, and 0 for an empty mask."};

  void run(Context& context) { confidence = expected_iou(*mask, {*probability, context}, context); }
};

}  // namespace

KERF_PLUGIN("measure", KERF_VERSION, Regions, Difference, SamePartition, Confidence, ScoreNodes)

}  // namespace kerf::measure
