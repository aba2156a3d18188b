// Classes of brightness.
#pragma once

#include <kerf/node.h>

#include <algorithm>
#include <cmath>

#include "nodes/clustering/threshold/levels.h"
#include "nodes/clustering/threshold/threshold.h"
#include "nodes/features/color.h"

namespace kerf::clustering {

struct ThresholdNode {
  static constexpr About about{
      "threshold",
      "Divides an image into classes of brightness, at given levels or at Otsu's. A pixel that "
      "equals a level is in the class below it. Otsu's levels leave the least variance within the "
      "classes, and each is the highest value of its class. Every value is a candidate, except "
      "that over 32768 samples of more than 16 bits are searched in 8192 bins first, and then "
      "value by value around the best cuts."};
  In<Image> image{"image", "Its numbers count as stored. Colour is reduced to luma."};
  In<int> classes{"classes", "How many to find. An image with fewer distinct values gives fewer.",
                  2, Range{1, 256}};
  In<Array> given{"levels", "Ascending levels to use instead of Otsu's.", optional};
  In<Mask> mask{"mask", "Only the pixels where it is set take part.", optional};
  Out<Labels> labels{"labels", "From 0 for the darkest class; one past the last outside the mask."};
  Out<Array> levels{"levels", "Where the classes divide, in the image's units."};
  Out<Mask> brightest{"mask", "Set above the highest level. Empty if there is no level."};

  void run(Context& context) {
    if (mask) require_same_shape(mask->grid(), "mask", image->grid(), "image");
    const Field values = brightness(context);
    require_finite_values(values, mask.get(), context);
    const std::vector<double> found =
        given ? given_levels() : otsu_levels(values, mask.get(), *classes, context);
    levels = Array::of(found);
    if (labels.wanted()) labels = classes_of(values, found, mask.get(), context);
    if (brightest.wanted()) {
      brightest = above(values, found.empty() ? HUGE_VAL : found.back(), mask.get(), context);
    }
  }

  Field brightness(Context& context) const {
    // One hot pixel could take a class for itself.
    const Levels bounds =
        given ? features::unbounded
              : features::common_scale({&*image, 1}, mask.get(), false, context).bounds;
    // Luma could round a grey value to just above its level.
    if (is_gray(*image) && std::isinf(bounds.white)) return Field(image->grid(), image->data());
    // With white at 255, the numbers stay as they are.
    return features::color(*image, {features::Space::gray, Levels{0, 255}, mask.get(), {}, bounds},
                           context);
  }

  std::vector<double> given_levels() const {
    std::vector<double> numbers = given->to_vector<double>();
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (std::isnan(numbers[i])) throw Error("level ", i, " is NaN, but must be a number.");
      if (i == 0 || numbers[i] > numbers[i - 1]) continue;
      throw Error("the levels must ascend, but ", numbers[i], " comes after ", numbers[i - 1], ".");
    }
    return numbers;
  }
};

using ThresholdNodes = Nodes<ThresholdNode>;

}  // namespace kerf::clustering
