// Union-find with path halving (Tarjan and van Leeuwen 1984).
#pragma once

#include <kerf/context.h>

#include <algorithm>
#include <numeric>

namespace kerf::regions {

// Threads may share it as long as they work on different sets.
class DisjointSets {
 public:
  // Each of 0 to size - 1 starts alone.
  DisjointSets(Index size, Context& context) : parent_(size, context) {
    std::iota(parent_.begin(), parent_.end(), 0);
  }

  Index size() const { return parent_.size(); }
  bool is_root(std::int32_t item) const { return parent_[item] == item; }

  const std::int32_t& parent(std::int32_t item) const { return parent_[item]; }

  std::int32_t find(std::int32_t item) {
    // The first two steps nearly always suffice, and cost less than a mispredicted branch.
    std::int32_t at = parent_[parent_[item]];
    while (!is_root(at)) at = parent_[at] = parent_[parent_[at]];
    return parent_[item] = at;
  }

  // Both are roots, and `into` stays one.
  void attach(std::int32_t root, std::int32_t into) { parent_[root] = into; }

  // Returns the root of the union, which is the lower of the two roots.
  std::int32_t unite(std::int32_t a, std::int32_t b) {
    a = find(a);
    b = find(b);
    return parent_[std::max(a, b)] = std::min(a, b);
  }

  void skip_parent(std::int32_t item) { parent_[item] = parent_[parent_[item]]; }

  // The root of each item.
  std::vector<std::int32_t> roots() {
    std::vector<std::int32_t> found(size());
    for (std::int32_t item = 0; item < size(); ++item) found[item] = find(item);
    return found;
  }

 private:
  Buffer<std::int32_t> parent_;
};

}  // namespace kerf::regions
