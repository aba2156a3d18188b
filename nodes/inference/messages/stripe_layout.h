// Where the pixels of a grid lie among the packs of its stripes. Rows are numbered through the
// slices. Lane i of the pack (group, step, column) is column `column` of stripe 16 * group + i, in
// row step - lag * i.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>

#include "nodes/inference/messages/pack.h"

namespace kerf::inference {

// One of the pairwise term's offsets, turned round if it points against the reading order.
struct Heading {
  int channel;
  Offset offset;
  bool turned;
  Index rows;
};

struct StripeLayout {
  StripeLayout(const Grid& grid, std::span<const Offset> offsets) {
    bool leans_left = false;
    bool leans_far_left = false;
    for (int k = 0; k < std::ssize(offsets); ++k) {
      const Offset to = offsets[k];
      if (std::abs(to.y) >= grid.height() || std::abs(to.z) >= grid.depth()) continue;
      const Index rows = to.z * grid.height() + to.y;
      const int sign = rows < 0 || (rows == 0 && to.x < 0) ? -1 : 1;
      headings.push_back({k, {sign * to.x, sign * to.y, sign * to.z}, sign < 0, sign * rows});
      leans_left |= sign * to.x < 0;
      leans_far_left |= sign * to.x < 0 && sign * rows > 1;
    }
    // A group must never wait for the one to its right. A lag of 2 makes sure of that for an edge
    // down and to the left, whose lower end then comes first, but not for one into the next slice.
    if (!leans_far_left) {
      const auto most = static_cast<std::uint64_t>(grid.width() / (8 * pack_lanes));
      groups = static_cast<Index>(std::bit_floor(std::clamp<std::uint64_t>(most, 1, 16)));
      lag = leans_left && groups > 1 ? 2 : 1;
    }
    columns = (grid.width() + groups * pack_lanes - 1) / (groups * pack_lanes);
    steps = grid.rows() + lag * (pack_lanes - 1);
  }

  Index packs() const { return groups * steps * columns; }
  Index pack(Index group, Index step, Index column) const {
    return (group * steps + step) * columns + column;
  }

  // Calls `body(x, pack, lane)` for the pixels [begin, end) of a row.
  template <class Body>
  void for_pixels(Index row, Index begin, Index end, const Body& body) const {
    for (Index x = begin, stripe = begin / columns; x < end; ++stripe) {
      const Index lane = stripe % pack_lanes;
      const Index shift = pack(stripe / pack_lanes, row + lag * lane, 0) - stripe * columns;
      for (const Index last = std::min(end, (stripe + 1) * columns); x < last; ++x) {
        body(x, x + shift, lane);
      }
    }
  }

  // How many stripes to the right of a column's own the column `x` pixels on lies: -1, 0 or 1.
  Index seams_to(Index column, Index x) const {
    return column + x < 0 ? -1 : static_cast<Index>(column + x >= columns);
  }
  // Whether the edge from a pixel of that column has its turn there first.
  bool starts_first(Index column, const Heading& heading) const {
    return heading.rows + lag * seams_to(column, heading.offset.x) >= 0;
  }

  std::vector<Heading> headings;
  Index groups = 1;
  Index lag = 1;
  Index columns = 0;
  Index steps = 0;
};

// The edges that arrive across a seam. Their rows lie one lane over in another pack, but for the
// outermost lane's, which lie in the next group. Either may be null, beyond the grid.
struct Seam {
  template <class Copy>
  void for_parts(Index size, const Copy& copy) const {
    const Index from_left = seams < 0 ? 1 : 0;
    const Index outermost = seams < 0 ? 0 : pack_lanes - 1;
    for (Index i = 0; inner != nullptr && i < size; i += pack_lanes) {
      copy(rows + i + from_left, inner + i + 1 - from_left, (pack_lanes - 1) * sizeof(float));
    }
    for (Index i = 0; outer != nullptr && i < size; i += pack_lanes) {
      copy(rows + i + outermost, outer + i + pack_lanes - 1 - outermost, sizeof(float));
    }
  }
  void fetch(Index size) const {
    if (inner == nullptr || outer == nullptr) std::fill_n(rows, size, 0.0F);
    for_parts(size, [](float* here, float* there, auto bytes) { std::memcpy(here, there, bytes); });
  }
  // The next group's rows are far away, and would keep the next step waiting.
  void prefetch(Index ahead, Index size) const {
    for (Index i = 0; outer != nullptr && i < size; i += pack_lanes) {
      __builtin_prefetch(outer + ahead + i);
    }
  }
  void put_back(Index size) const {
    for_parts(size, [](float* here, float* there, auto bytes) { std::memcpy(there, here, bytes); });
  }

  float* rows;
  float* inner;
  float* outer;
  Index seams;
};

}  // namespace kerf::inference
