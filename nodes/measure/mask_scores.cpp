#include "nodes/measure/mask_scores.h"

#include <kerf/strips.h>

namespace kerf::measure {
namespace {

struct Counts {
  Index both = 0;
  Index wrong = 0;
  Index between = 0;  // Of the truth: neither 0 nor 1, and below 128.
  Index bright = 0;   // 128 or more.

  void operator+=(const Counts& other) {
    both += other.both;
    wrong += other.wrong;
    between += other.between;
    bright += other.bright;
  }
};

Counts count(const Mask& mask, const Labels& truth, std::int32_t lowest_object, const Mask* scored,
             Context& context) {
  return sum_strips(mask.grid(), context, [&](Strip strip) {
    const auto* set = reinterpret_cast<const std::uint8_t*>(strip.of(mask));
    const std::int32_t* values = strip.of(truth);
    StripBuffer<std::uint8_t> counts;
    std::fill_n(counts.data(), strip.size, 1);
    if (scored != nullptr) std::memcpy(counts.data(), strip.of(*scored), strip.size);
    int both = 0;
    int wrong = 0;
    int between = 0;
    int bright = 0;
    for (Index i = 0; i < strip.size; ++i) {
      const int object = values[i] >= lowest_object;
      both += set[i] & object & counts[i];
      wrong += (set[i] ^ object) & (values[i] != not_scored) & counts[i];
      between += (values[i] != 0) & (values[i] != 1) & (values[i] < not_scored);
      bright += values[i] >= not_scored;
    }
    return Counts{both, wrong, between, bright};
  });
}

}  // namespace

Agreement agreement(const Mask& mask, const Labels& truth, Context& context, const Mask* scored) {
  require_same_shape(truth.grid(), "truth", mask.grid(), "mask");
  if (scored != nullptr) require_same_shape(scored->grid(), "mask", truth.grid(), "truth");
  Counts counts = count(mask, truth, not_scored + 1, scored, context);
  if (counts.bright == 0) {
    if (counts.between > 0) {
      context.log(truth.grid().name("the truth"),
                  " holds several labels; all but 0 are the object.");
    }
    counts = count(mask, truth, 1, scored, context);
  }
  return {counts.both, counts.wrong, counts.bright == 0 ? 1 : not_scored + 1};
}

}  // namespace kerf::measure
