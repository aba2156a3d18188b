// The neighbourhoods for which the kernels are compiled.
#pragma once

#include <kerf/energy.h>

#include <algorithm>
#include <array>
#include <span>

namespace kerf::maxflow {

// A stencil lists each edge once, as a step forwards in memory, and is known by how many it has.
inline constexpr std::array<Offset, 3> axis_steps{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
inline constexpr std::array<Offset, 13> all_steps{{{1, 0, 0},
                                                   {0, 1, 0},
                                                   {1, 1, 0},
                                                   {-1, 1, 0},
                                                   {0, 0, 1},
                                                   {1, 0, 1},
                                                   {-1, 0, 1},
                                                   {0, 1, 1},
                                                   {1, 1, 1},
                                                   {-1, 1, 1},
                                                   {0, -1, 1},
                                                   {1, -1, 1},
                                                   {-1, -1, 1}}};

constexpr std::span<const Offset> stencil(int edges) {
  return {edges == 3 ? axis_steps.data() : all_steps.data(), static_cast<std::size_t>(edges)};
}

// Calls `body` with the size of a stencil as a constant.
template <class Body>
auto with_stencil(int edges, const Body& body) {
  switch (edges) {
    case 2: return body(std::integral_constant<int, 2>());
    case 3: return body(std::integral_constant<int, 3>());
    case 4: return body(std::integral_constant<int, 4>());
    default: return body(std::integral_constant<int, 13>());
  }
}

constexpr Offset opposite(Offset step) { return {-step.x, -step.y, -step.z}; }

// The size of the smallest stencil that has all of these unit offsets, or their opposites.
inline int stencil_for(std::span<const Offset> offsets) {
  for (const int edges : {2, 3, 4}) {
    const auto listed = [edges](Offset offset) {
      return std::ranges::any_of(
          stencil(edges), [&](Offset step) { return step == offset || step == opposite(offset); });
    };
    if (std::ranges::all_of(offsets, listed)) return edges;
  }
  return all_steps.size();
}

}  // namespace kerf::maxflow
