// The inner loops of the appearance kernel. A tile numbers the colour vertices that it uses, and
// calls them its *slots*.
#pragma once

#include <kerf/planes.h>

#include "nodes/inference/dense/color_lattice.h"
#include "nodes/inference/dense/key_numbers.h"
#include "nodes/inference/dense/knots.h"

namespace kerf::inference {

// A pixel's share in a vertex: a float whose lowest bits hold the vertex's slot instead.
using Share = std::uint32_t;
inline constexpr Share slot_bits = 0x1FFF;
static_assert(4 * Knots::longest_side * Knots::longest_side <= slot_bits);

// Writes four shares for each pixel, and adds their vertices' keys to `slots`.
void share_colors(const Planes<float>& colors, const ColorLattice& lattice, const KnotTile& tile,
                  KeyNumbers& slots, Share* shares);

// Adds each pixel's value to its slots, by its shares and its weights.
void splat_tile(const Planes<float>& plane, const Knots& knots, const KnotTile& tile,
                const Share* shares, KnotVector* slots);
// The transpose, which overwrites the pixels.
void slice_tile(const KnotVector* slots, const Knots& knots, const KnotTile& tile,
                const Share* shares, Planes<float>& plane);

// group[places[i]] += link * slots[i], and its transpose.
void add_to_group(const KnotVector* slots, const Knots::Link& link,
                  std::span<const std::int32_t> places, KnotVector* group);
void add_to_slots(const KnotVector* group, const Knots::Link& link,
                  std::span<const std::int32_t> places, KnotVector* slots);

// group[i] = sum_k taps[k] * by_vertex[neighbours[vertices[i] * taps.size() + k]]
void blur_colors(const KnotVector* by_vertex, std::span<const std::int32_t> vertices,
                 const std::int32_t* neighbours, std::span<const float> taps, KnotVector* group);

}  // namespace kerf::inference
