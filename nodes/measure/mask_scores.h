// How well a mask agrees with the true one.
#pragma once

#include <kerf/labels.h>

namespace kerf::measure {

inline constexpr std::int32_t not_scored = 128;

// Counts of pixels, leaving out those that are not scored.
struct Agreement {
  Index both = 0;                  // Object in the mask and in the truth.
  Index wrong = 0;                 // Object in only one of them.
  std::int32_t lowest_object = 1;  // How the truth was read.

  // 1 if both are empty.
  double iou() const { return wrong == 0 ? 1 : static_cast<double>(both) / (both + wrong); }
};

// A truth is the object above 128, the background below, and not scored at 128. If it never reaches
// 128, it is the object wherever it is above 0. Only the pixels under `scored` count, unless it is
// null.
Agreement agreement(const Mask& mask, const Labels& truth, Context& context,
                    const Mask* scored = nullptr);

}  // namespace kerf::measure
