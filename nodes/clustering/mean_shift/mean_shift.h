// Mean shift in the joint spatial and range domain (Comaniciu and Meer 2002). Each pixel climbs to
// a mode of the density of (position, features), by moving to the mean of the pixels near it.
#pragma once

#include <kerf/image.h>
#include <kerf/labels.h>

namespace kerf::clustering {

// A flat kernel reaches as far as its bandwidth. A Gaussian one has that as its sigma.
enum class Kernel : std::uint8_t { flat, gaussian };

struct MeanShiftOptions {
  double spatial = 8;  // In pixels along the axis with the least spacing. The window is a box.
  double range = 16;   // Euclidean, in the units of the features.
  Kernel kernel = Kernel::flat;  // A Gaussian ends at 2 sigma in space, and at 3 in range.
  int iterations = 5;
  double tolerance = 0.1;  // A pixel stops after a step of at most this many bandwidths.
};

struct Filtered {
  Features modes;                       // Where each pixel ended.
  std::optional<Planes<float>> colors;  // The mean of `colors` under the kernel there.
};

// Pixels outside the mask take no part, and are 0 in the results. The others must be finite.
Filtered mean_shift_filter(const Features& samples, const Planes<float>* colors, const Mask* mask,
                           const MeanShiftOptions& options, Context& context);

}  // namespace kerf::clustering
