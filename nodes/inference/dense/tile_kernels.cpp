#include "nodes/inference/dense/tile_kernels.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/inference/dense/tile_kernels.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::inference::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

constexpr Index knot_lanes = 16;

HWY_INLINE Floats part(const KnotVector& vector, Index lane) {
  return hn::Load(f32, vector.data() + lane);
}
HWY_INLINE void add_product(Floats a, Floats b, KnotVector& vector, Index lane) {
  hn::Store(hn::MulAdd(a, b, part(vector, lane)), f32, vector.data() + lane);
}
HWY_INLINE Floats amount(Share share) { return splat(std::bit_cast<float>(share)); }

// For a row of a tile: the keys and the shares of each pixel's four vertices.
struct alignas(KERF_ALIGNMENT) Tetrahedra {
  std::array<std::array<std::int32_t, 48>, 4> keys;
  std::array<std::array<float, 48>, 4> shares;
};

// The path from a cell's first corner to its last steps along the axes in the order of falling
// fractions, and the shares are the gaps between those.
HWY_INLINE void locate(const std::array<Floats, 3>& color, const ColorLattice& lattice, Index x,
                       Tetrahedra& found) {
  std::array<Floats, 3> fraction;
  std::array<Ints, 3> step;
  Ints first = hn::Zero(i32);
  for (int i = 0; i < 3; ++i) {
    Floats at = hn::Zero(f32);
    for (int c = 0; c < 3; ++c) at = hn::MulAdd(color[c], splat(lattice.basis[i][c]), at);
    const Floats whole = hn::Floor(at);
    fraction[i] = hn::Sub(at, whole);
    step[i] = hn::Set(i32, ColorLattice::key_steps[i]);
    first = hn::Add(first, hn::Mul(hn::ConvertTo(i32, whole), step[i]));
  }
  const auto [a, b, c] = fraction;
  const Floats high = hn::Max(hn::Max(a, b), c);
  const Floats middle = hn::Max(hn::Min(a, b), hn::Min(hn::Max(a, b), c));
  const Floats low = hn::Min(hn::Min(a, b), c);
  const auto step_of = [&](Floats wanted, int one, int other) HWY_ATTR {
    const Ints rest =
        hn::IfThenElse(hn::RebindMask(i32, hn::Eq(fraction[1], wanted)), step[1], step[other]);
    return hn::IfThenElse(hn::RebindMask(i32, hn::Eq(fraction[one], wanted)), step[one], rest);
  };
  const Ints last = hn::Add(hn::Add(first, step[0]), hn::Add(step[1], step[2]));
  const auto store = [&](int corner, Ints key, Floats share) HWY_ATTR {
    hn::Store(key, i32, found.keys[corner].data() + x);
    // A share of 0 would be a denormal once it holds a slot.
    hn::Store(hn::Max(share, splat(0x1p-20F)), f32, found.shares[corner].data() + x);
  };
  store(0, first, hn::Sub(splat(1), high));
  store(1, hn::Add(first, step_of(high, 0, 2)), hn::Sub(high, middle));
  store(2, hn::Sub(last, step_of(low, 2, 0)), hn::Sub(middle, low));
  store(3, last, low);
}

void find_shares(const Planes<float>& colors, const ColorLattice& lattice, const KnotTile& tile,
                 KeyNumbers& slots, Share* HWY_RESTRICT shares) {
  const Index size = tile.x.size();
  const Index top = tile.z.begin * colors.grid().height();
  Tetrahedra found;
  for (Index row = top + tile.y.begin; row < top + tile.y.end; ++row) {
    for (Index x = 0; x < size; x += lanes()) {
      const auto channel = [&](int c) HWY_ATTR {
        const float* from = colors.row(row, std::min(c, colors.channels() - 1)) + tile.x.begin;
        return hn::IfThenElseZero(before(size, x), hn::LoadU(f32, from + x));
      };
      locate({channel(0), channel(1), channel(2)}, lattice, x, found);
    }
    for (Index x = 0; x < size; ++x) {
      for (int k = 0; k < 4; ++k) {
        const Share share = std::bit_cast<Share>(found.shares[k][x]) & ~slot_bits;
        *shares++ = share | slots.add(found.keys[k][x]);
      }
    }
  }
}

void splat_pixels(const Planes<float>& plane, const Knots& knots, const KnotTile& tile,
                  const Share* HWY_RESTRICT shares, KnotVector* HWY_RESTRICT slots) {
  const Index size = tile.x.size();
  const KnotVector* along_x = &knots.weights(0, tile.x.begin);
  for (Index y = tile.y.begin; y < tile.y.end; ++y) {
    const float* values = plane.row(tile.z.begin * plane.grid().height() + y) + tile.x.begin;
    const KnotVector along_y = knots.weights(1, y);
    for (Index x = 0; x < size; ++x, shares += 4) {
      for (Index lane = 0; lane < knot_lanes; lane += lanes()) {
        const Floats spread =
            hn::Mul(hn::Mul(part(along_x[x], lane), part(along_y, lane)), splat(values[x]));
        for (int k = 0; k < 4; ++k) {
          add_product(spread, amount(shares[k]), slots[shares[k] & slot_bits], lane);
        }
      }
    }
  }
}

void slice_pixels(const KnotVector* slots, const Knots& knots, const KnotTile& tile,
                  const Share* shares, Planes<float>& plane) {
  const Index size = tile.x.size();
  const KnotVector* along_x = &knots.weights(0, tile.x.begin);
  for (Index y = tile.y.begin; y < tile.y.end; ++y) {
    float* values = plane.row(tile.z.begin * plane.grid().height() + y) + tile.x.begin;
    const KnotVector along_y = knots.weights(1, y);
    for (Index x = 0; x < size; ++x, shares += 4) {
      Floats total = hn::Zero(f32);
      for (Index lane = 0; lane < knot_lanes; lane += lanes()) {
        Floats sum = hn::Mul(amount(shares[0]), part(slots[shares[0] & slot_bits], lane));
        for (int k = 1; k < 4; ++k) {
          sum = hn::MulAdd(amount(shares[k]), part(slots[shares[k] & slot_bits], lane), sum);
        }
        total = hn::MulAdd(sum, hn::Mul(part(along_x[x], lane), part(along_y, lane)), total);
      }
      values[x] = sum_of(total);
    }
  }
}

void pass_along_link(const KnotVector* from, const Knots::Link& link,
                     std::span<const std::int32_t> places, bool to_group, KnotVector* to) {
  for (Index lane = 0; lane < knot_lanes; lane += lanes()) {
    const Floats weight = hn::Mul(part(*link.lanes, lane), splat(link.weight));
    for (Index i = 0; i < std::ssize(places); ++i) {
      add_product(part(from[to_group ? i : places[i]], lane), weight, to[to_group ? places[i] : i],
                  lane);
    }
  }
}

void apply_taps(const KnotVector* by_vertex, std::span<const std::int32_t> vertices,
                const std::int32_t* neighbours, std::span<const float> taps, KnotVector* group) {
  for (const std::int32_t vertex : vertices) {
    const std::int32_t* near = neighbours + vertex * std::ssize(taps);
    for (Index lane = 0; lane < knot_lanes; lane += lanes()) {
      std::array sums{hn::Zero(f32), hn::Zero(f32), hn::Zero(f32), hn::Zero(f32)};
      for (std::size_t k = 0; k < taps.size(); k += 4) {
        for (int i = 0; i < 4; ++i) {
          sums[i] = hn::MulAdd(part(by_vertex[near[k + i]], lane), splat(taps[k + i]), sums[i]);
        }
      }
      hn::Store(hn::Add(hn::Add(sums[0], sums[1]), hn::Add(sums[2], sums[3])), f32,
                group->data() + lane);
    }
    ++group;
  }
}

}  // namespace kerf::inference::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::inference {

HWY_EXPORT(find_shares);
HWY_EXPORT(splat_pixels);
HWY_EXPORT(slice_pixels);
HWY_EXPORT(pass_along_link);
HWY_EXPORT(apply_taps);

void share_colors(const Planes<float>& colors, const ColorLattice& lattice, const KnotTile& tile,
                  KeyNumbers& slots, Share* shares) {
  HWY_DYNAMIC_DISPATCH(find_shares)(colors, lattice, tile, slots, shares);
}

void splat_tile(const Planes<float>& plane, const Knots& knots, const KnotTile& tile,
                const Share* shares, KnotVector* slots) {
  HWY_DYNAMIC_DISPATCH(splat_pixels)(plane, knots, tile, shares, slots);
}

void slice_tile(const KnotVector* slots, const Knots& knots, const KnotTile& tile,
                const Share* shares, Planes<float>& plane) {
  HWY_DYNAMIC_DISPATCH(slice_pixels)(slots, knots, tile, shares, plane);
}

void add_to_group(const KnotVector* slots, const Knots::Link& link,
                  std::span<const std::int32_t> places, KnotVector* group) {
  HWY_DYNAMIC_DISPATCH(pass_along_link)(slots, link, places, true, group);
}

void add_to_slots(const KnotVector* group, const Knots::Link& link,
                  std::span<const std::int32_t> places, KnotVector* slots) {
  HWY_DYNAMIC_DISPATCH(pass_along_link)(group, link, places, false, slots);
}

void blur_colors(const KnotVector* by_vertex, std::span<const std::int32_t> vertices,
                 const std::int32_t* neighbours, std::span<const float> taps, KnotVector* group) {
  HWY_DYNAMIC_DISPATCH(apply_taps)(by_vertex, vertices, neighbours, taps, group);
}

}  // namespace kerf::inference
#endif
