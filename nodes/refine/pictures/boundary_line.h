// A smooth line along the boundaries of a mask or of labels: a disc on every side between two
// pixels that differ. Each slice of a volume has its own.
#pragma once

#include <kerf/labels.h>

namespace kerf::refine {

class BoundaryLine {
 public:
  // `regions` is a Mask or Labels. `width` is the line's, in pixels.
  BoundaryLine(const Field& regions, double width);

  // How much of each pixel the line covers, from 0 to 255, in the rows [begin, end).
  struct Band {
    Buffer<std::uint8_t> coverage;
    Index begin;
    Index pitch;
    Index margin;

    std::uint8_t* row(Index y) const { return &coverage[(y - begin) * pitch + margin]; }
  };
  Band draw(Index begin, Index end, Context& context) const;

 private:
  using Disc = std::vector<std::uint8_t>;  // Of side 2 * reach_ + 1.

  Disc disc(double x, double y, double radius) const;

  Field regions_;
  Index reach_;
  Disc on_right_side_;
  Disc on_lower_side_;
};

}  // namespace kerf::refine
