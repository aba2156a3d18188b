// Samples as 16-bit integers, for a flat kernel. Each 32 bits hold a pixel and the one below it, so
// a vector covers two rows of a window.
#pragma once

#include <kerf/image.h>

namespace kerf::clustering {

struct PackedSamples {
  // The most pairs of rows whose differences add up without overflow.
  static constexpr int band = 11;

  Planes<std::int32_t> pairs;
  std::vector<float> origin;  // packed = (sample - origin) * scale
  float scale;
  std::int16_t limit;  // Within range, the upper halves of the squared differences sum to less.
};

// Nothing unless there are 1 or 3 channels, and the limit comes to at least 32, which blurs the
// edge of the range by about 1 %. A NaN becomes a value that is within range of no sample.
std::optional<PackedSamples> pack_samples(const Features& samples, double range, Context& context);

}  // namespace kerf::clustering
