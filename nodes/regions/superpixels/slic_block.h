// One round of SLIC on a block of pixels that fits the cache.
#pragma once

#include <kerf/geometry.h>
#include <kerf/labels.h>

namespace kerf::regions {

// A row of numbers for each centre: x, y, z, a constant cost, and for each channel the mean and 1
// over the spread.
struct SlicCenters {
  static constexpr Index cost = 3;
  static constexpr Index mean(Index channel) { return 4 + 2 * channel; }
  static constexpr Index gain(Index channel) { return 5 + 2 * channel; }

  Index terms() const { return mean(channels); }
  float* row(Index center) const { return &numbers[center * terms()]; }

  Index channels;
  Buffer<float> numbers;
};

// The pixels of a block that a centre competes for. `area` lies in one slice.
struct SlicWindow {
  std::int32_t center;
  Region area;
};

struct SlicBlock {
  static constexpr Index width = 256;
  static constexpr Index height = 64;  // In the rows that are visited.

  Region area;
  Index row_step;  // Only the rows whose y is a multiple of it are visited.
  std::vector<SlicWindow> windows;
};

// Labels each pixel with the number of its cheapest centre plus 1. That is -1 where there is none,
// and 0 outside the mask. `weights` are those of the squared distances along x, y and z.
void slic_assign(const Planes<float>& features, const Mask* mask, const SlicCenters& centers,
                 std::array<float, 3> weights, const SlicBlock& block, Labels& labels);

// Fills a row like the centre's own with sums over its pixels: of their offsets from it, of 1, and
// for each channel of the difference from its mean and of the square of that.
void slic_sums(const Planes<float>& features, const Labels& labels, const SlicCenters& centers,
               const SlicWindow& window, Index row_step, float* sums);

}  // namespace kerf::regions
