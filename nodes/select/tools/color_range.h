// Tests pixels against a range for each channel, in the image's own numbers, and gives a bit for
// each. Pixel x of a row is bit x % 64 of word x / 64.
#pragma once

#include <kerf/image.h>

#include <span>

namespace kerf::select {

using Word = std::uint64_t;

// Both ends are inside.
struct Interval {
  double low;
  double high;
};

// Sets the bits of the pixels whose channels all lie in their intervals, and clears the others.
// Each interval must hold a number of the image's dtype.
void match_row(const Image& image, Index row, std::span<const Interval> intervals, Word* bits);

// `row` is padded, as that of a mask is.
void unpack_row(const Word* bits, Index width, bool* row);

}  // namespace kerf::select
