#include "nodes/regions/graph/edge_order.h"

#include <algorithm>

namespace kerf::regions {
namespace {

using EdgeParts = std::span<const Buffer<WeightedEdge>>;

constexpr Index edges_in_cache = 1 << 18;

// `width` bits of a key's distance above `low`.
struct Digit {
  int of(WeightedEdge edge) const { return (edge.key - low) >> shift & ((1 << width) - 1); }
  std::int32_t low;
  int shift;
  int width;
};

// A counting sort of the parts, each of which is a range. Returns where each digit's edges end.
template <class Parts>
std::vector<std::uint32_t> distribute(const Parts& parts, Digit digit, WeightedEdge* to) {
  std::vector<std::uint32_t> places(1 << digit.width);
  for (const auto& part : parts) {
    for (const WeightedEdge edge : part) ++places[digit.of(edge)];
  }
  for (std::uint32_t total = 0; std::uint32_t & count : places)
    total += std::exchange(count, total);
  for (const auto& part : parts) {
    for (const WeightedEdge edge : part) to[places[digit.of(edge)]++] = edge;
  }
  return places;
}

// From the last digit to the first.
void sort_in_cache(EdgeParts parts, std::int32_t low, int bits, std::span<WeightedEdge> sorted,
                   Context& context) {
  const int widest = std::clamp<int>(std::bit_width(sorted.size()), 4, 12);
  const int passes = std::max(1, (bits + widest - 1) / widest);
  const int width = (bits + passes - 1) / passes;
  const Buffer<WeightedEdge> spare(std::ssize(sorted), context);
  const auto after = [&](int pass) {
    return (passes - pass) % 2 == 1 ? sorted.data() : spare.data();
  };
  distribute(parts, {low, 0, width}, after(0));
  for (int pass = 1; pass < passes; ++pass) {
    distribute(std::array{std::span(after(pass - 1), sorted.size())}, {low, pass * width, width},
               after(pass));
  }
}

// The keys are from `low` to below low + 2^bits. Many are first divided by their first digit.
void sort_into(EdgeParts parts, std::int32_t low, int bits, std::span<WeightedEdge> sorted,
               Context& context) {
  constexpr int width = 8;
  if (std::ssize(sorted) <= edges_in_cache || bits <= width) {
    return sort_in_cache(parts, low, bits, sorted, context);
  }
  const int rest = bits - width;
  const std::vector<std::uint32_t> ends = distribute(parts, {low, rest, width}, sorted.data());
  context.parallel_for(std::ssize(ends), 1, [&](Index i, Index /*end*/) {
    const std::span bucket(sorted.data() + (i > 0 ? ends[i - 1] : 0), sorted.data() + ends[i]);
    if (std::ranges::is_sorted(bucket, {}, &WeightedEdge::key)) return;
    const Buffer<WeightedEdge> copy(std::ssize(bucket), context);
    std::copy(bucket.begin(), bucket.end(), copy.begin());
    sort_into({&copy, 1}, low + static_cast<std::int32_t>(i << rest), rest, bucket, context);
  });
}

}  // namespace

Buffer<WeightedEdge> sorted_by_weight(std::span<const Buffer<WeightedEdge>> parts, float low,
                                      float high, Context& context) {
  Index size = 0;
  for (const Buffer<WeightedEdge>& part : parts) size += part.size();
  Buffer<WeightedEdge> sorted(size, context);
  const auto span = std::bit_cast<std::uint32_t>(high) - std::bit_cast<std::uint32_t>(low);
  sort_into(parts, std::bit_cast<std::int32_t>(low), std::bit_width(span),
            {sorted.begin(), sorted.end()}, context);
  return sorted;
}

}  // namespace kerf::regions
