// The edges of a grid that leave one strip in one direction.
#pragma once

#include <kerf/energy.h>
#include <kerf/strips.h>

namespace kerf::energy {

// Pixel i of the strip has its neighbour inside the grid for i in [begin, end), and that neighbour
// lies `rows` rows and offset.x pixels farther on.
struct Edges {
  Edges(const Grid& grid, Strip strip, Offset offset) : rows(offset.z * grid.height() + offset.y) {
    const Index y = strip.row % grid.height() + offset.y;
    const Index z = strip.row / grid.height() + offset.z;
    if (y < 0 || y >= grid.height() || z < 0 || z >= grid.depth()) return;
    begin = std::max<Index>(0, -strip.x - offset.x);
    end = std::max(begin, std::min(strip.size, grid.width() - strip.x - offset.x));
  }

  Index size() const { return end - begin; }
  // From a pixel to that neighbour, where rows lie `pitch` elements apart.
  Index step(Index pitch, Offset offset) const { return rows * pitch + offset.x; }

  Index rows;
  Index begin = 0;
  Index end = 0;
};

// Calls `visit(p, q, number, weight)` for each edge whose weight lies in the strip. `number` counts
// all the weights, channel by channel. `ends` are those of a list, in pairs.
template <class Visit>
void for_edges_of(const Pairwise& pairwise, std::span<const std::int32_t> ends, Strip strip,
                  const Visit& visit) {
  const Grid& grid = pairwise.grid();
  const Index first = strip.row * grid.width() + strip.x;
  StripBuffer<double> weights;
  for (int k = 0; k < pairwise.channels(); ++k) {
    pairwise.exact().read_part(strip.row, strip.x, strip.size, k, weights.data());
    if (pairwise.is_list()) {
      for (Index e = first; e < first + strip.size; ++e) {
        visit(ends[2 * e], ends[2 * e + 1], e, weights[e - first]);
      }
      return;
    }
    const Offset offset = pairwise.offsets()[k];
    const Edges edges(grid, strip, offset);
    const Index step = edges.step(grid.width(), offset);
    for (Index p = first + edges.begin; p < first + edges.end; ++p) {
      visit(p, p + step, k * grid.size() + p, weights[p - first]);
    }
  }
}

}  // namespace kerf::energy
