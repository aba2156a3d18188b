// A stable radix sort of edges by weight.
#pragma once

#include <kerf/context.h>

#include <bit>

namespace kerf::regions {

struct WeightedEdge {
  float weight() const { return std::bit_cast<float>(key); }
  // The bits of the weight, which sort as the weight does. It must not be rounded: a large region
  // stops growing at a gap between weights of a thousandth of a grey level.
  std::int32_t key;
  std::uint32_t edge;
};

// The edges of all the parts, whose weights are from `low` to `high` and not negative.
Buffer<WeightedEdge> sorted_by_weight(std::span<const Buffer<WeightedEdge>> parts, float low,
                                      float high, Context& context);

}  // namespace kerf::regions
