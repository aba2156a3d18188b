// Robust statistics of a sample of brightnesses.
#pragma once

#include <kerf/context.h>

namespace kerf::refine {

using Tones = std::vector<float>;

// That of an even choice of about a thousand of them. It is 0 of none, as are the others.
double rough_quantile(const Tones& tones, double share);
inline double rough_median(const Tones& tones) { return rough_quantile(tones, 0.5); }

// From the lowest to the highest.
std::pair<float, float> extremes(const Tones& tones);

// The median, and the deviation that a Gaussian with the same median distance from it has.
struct Bulk {
  explicit Bulk(Tones tones);

  double middle;
  double spread;
};

// Otsu's two classes, as found in 256 bins.
struct TwoClasses {
  static TwoClasses of(const Tones& tones, Context& context);

  double gap() const { return upper.middle - lower.middle; }
  // Halfway between them, or lower if the upper one spreads more, as textured objects do.
  double level() const;

  Bulk lower;
  Bulk upper;
};

}  // namespace kerf::refine
