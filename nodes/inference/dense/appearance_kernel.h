// Sums over all pixels under a Gaussian of position and colour, in time linear in their number:
//
//   sum(p) = c * sum_q exp(-|p - q|^2 / 2 width^2 - |I_p - I_q|^2 / 2 color_width^2) * value(q),
//
// for a constant c. Values are splatted on knots (knots.h) and colour vertices (color_lattice.h),
// blurred along colour, and sliced. Each group of knots keeps only the vertices that it needs.
#pragma once

#include "nodes/inference/dense/tile_kernels.h"

namespace kerf::inference {

class AppearanceKernel {
 public:
  // `colors` has 1 to 3 finite channels, and at least one pixel.
  AppearanceKernel(const Planes<float>& colors, double width, double color_width, Context& context);

  // Replaces each value, which is from 0 to 1, by its sum. Tiles whose values are all next to 0 are
  // left out, and most are for most labels.
  void apply(Planes<float>& plane, Context& context);

 private:
  struct Extent {
    Index first = 0;
    Index count = 0;
  };
  // The keys of all slots. Their number is not known ahead, so each chunk of tiles has its buffer.
  struct SlotKeys {
    std::vector<Buffer<std::int32_t>> chunks;
    Buffer<Index> first;  // For each tile, in its chunk.
  };

  SlotKeys find_slots(const Planes<float>& colors, Context& context);
  void find_places(const SlotKeys& keys, Context& context);
  void find_neighbours(Context& context);
  void splat(const Planes<float>& plane, Context& context);
  void blur(Context& context);
  void slice(Planes<float>& plane, Context& context) const;

  Index tile_grain() const { return 1 + 16384 * knots_.tiles() / knots_.grid().size(); }
  // Where a tile's slots are among the vertices of the group of one of its links.
  std::span<std::int32_t> places(Index tile, Index link) const {
    const Extent& slots = slots_[tile];
    return {&places_[slots.first + link * slots.count], static_cast<std::size_t>(slots.count)};
  }
  std::span<std::int32_t> vertices(Index group) const {
    return {&vertices_[groups_[group].first], static_cast<std::size_t>(groups_[group].count)};
  }
  KnotVector* sums(Index group) const { return &sums_[first_sums_[group]]; }

  ColorLattice lattice_;
  Knots knots_;
  Buffer<Share> shares_;
  Buffer<Extent> slots_;  // For each tile, in places_.
  Index most_slots_ = 0;
  Buffer<std::int32_t> places_;
  std::vector<Extent> groups_;  // In vertices_.
  Buffer<std::int32_t> vertices_;
  Index vertex_count_ = 0;
  Buffer<std::int32_t> neighbours_;  // For each vertex and tap; vertex_count_ if it is unused.
  std::vector<Index> first_sums_;
  std::vector<std::uint8_t> reached_;  // For each group: whether its sums may be other than 0.
  Buffer<KnotVector> sums_;            // For each vertex of each group.
};

}  // namespace kerf::inference
