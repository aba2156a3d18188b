// The sums over a window with a flat kernel, in 16-bit lanes: twice as many pixels to a vector.

// NOLINTNEXTLINE(readability-redundant-preprocessor): Highway includes this once per target.
#if defined(KERF_CLUSTERING_PACKED_WINDOW_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KERF_CLUSTERING_PACKED_WINDOW_INL_H
#undef KERF_CLUSTERING_PACKED_WINDOW_INL_H
#else
#define KERF_CLUSTERING_PACKED_WINDOW_INL_H
#endif

#include "nodes/clustering/mean_shift/window-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::clustering::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR

inline constexpr hn::Repartition<std::int16_t, FloatTag> i16;
using Shorts = decltype(hn::Zero(i16));

// One number for the upper row of each pair, and one for the lower.
HWY_INLINE Shorts by_row(int upper, int lower) {
  return hn::BitCast(i16, hn::Set(i32, lower * 65536 + upper));
}

// Its lanes add up to the dot product.
HWY_INLINE Floats dot_lanes(Shorts a, Shorts b) {
  Ints more = hn::Zero(i32);
  const Ints some = hn::ReorderWidenMulAccumulate(i32, a, b, hn::Zero(i32), more);
  return hn::ConvertTo(f32, hn::Add(some, more));
}

// The sums of at most PackedSamples::band pairs of rows, one vector wide.
template <int Count>
struct PackedColumn {
  HWY_INLINE void add(const std::int32_t* pixels, Index plane_pitch,
                      const std::array<Shorts, Count>& point, Shorts limit) {
    std::array<Shorts, Count> back;
    Shorts distances = hn::Zero(i16);
    for (int c = 0; c < Count; ++c) {
      back[c] =
          hn::SaturatedSub(point[c], hn::BitCast(i16, hn::LoadU(i32, pixels + c * plane_pitch)));
      const Shorts square = hn::MulHigh(back[c], back[c]);
      distances = c == 0 ? square : hn::SaturatedAdd(distances, square);
    }
    const auto inside = hn::Lt(distances, limit);
    for (int c = 0; c < Count; ++c) shifts[c] = add_where(inside, shifts[c], back[c]);
    counts = HWY_TARGET <= HWY_AVX3 ? add_where(inside, counts, hn::Set(i16, 1))
                                    : hn::Sub(counts, hn::VecFromMask(i16, inside));
    from_end = hn::Add(from_end, counts);
  }

  std::array<Shorts, Count> shifts;
  Shorts counts;
  Shorts from_end;  // The sum of the running counts weighs each pair by its distance from the end.
};

template <int Count>
void sum_packed_window(const Source& source, const Window& window, Terms terms) {
  const PackedSamples& packed = *source.packed;
  const Shorts zero = hn::Zero(i16);
  const Shorts ones = hn::Set(i16, 1);
  std::array<Shorts, Count> point;
  for (int c = 0; c < Count; ++c) {
    const float scaled = (window.value.one(c) - packed.origin[c]) * packed.scale;
    point[c] = hn::Set(i16, static_cast<std::int16_t>(std::lrint(scaled)));
  }
  for (int term = 0; term < Terms::shift + Count; ++term) terms.set(term, hn::Zero(f32));
  const Index pitch = packed.pairs.pitch();
  const Index plane_pitch = packed.pairs.plane_pitch();
  const auto [width, height, depth] = window.size;
  for (int z = 0; z < depth; ++z) {
    for (int top = 0; top < height; top += 2 * PackedSamples::band) {
      const int rows = std::min(height - top, 2 * PackedSamples::band);
      const int end = top + rows + rows % 2;
      for (Index x = 0; x < width; x += lanes()) {
        const Ints columns = positions_from(x);
        const Shorts xs = hn::BitCast(i16, hn::Or(columns, hn::ShiftLeft<16>(columns)));
        const Shorts limit =
            hn::IfThenElseZero(hn::Lt(xs, by_row(width, width)), hn::Set(i16, packed.limit));
        const std::int32_t* pixels =
            packed.pairs.row(z * source.shape.extent[1] + top) + window.first + x;
        PackedColumn<Count> column{{}, zero, zero};
        for (int c = 0; c < Count; ++c) column.shifts[c] = zero;
        HWY_UNROLL(2)
        for (int pair = 0; pair < rows / 2; ++pair, pixels += 2 * pitch)
          column.add(pixels, plane_pitch, point, limit);
        if (rows % 2 != 0)
          column.add(pixels, plane_pitch, point, hn::And(limit, by_row(0xFFFF, 0)));
        const Floats weight = dot_lanes(column.counts, ones);
        terms.add(Terms::weight, weight);
        terms.add(Terms::moment, dot_lanes(column.counts, xs));
        terms.add(Terms::moment + 1, hn::Add(dot_lanes(column.counts, by_row(end, end + 1)),
                                             dot_lanes(column.from_end, hn::Set(i16, -2))));
        if (z > 0) terms.add(Terms::moment + 2, hn::Mul(weight, splat(static_cast<float>(z))));
        for (int c = 0; c < Count; ++c)
          terms.add(Terms::shift + c, dot_lanes(column.shifts[c], ones));
      }
    }
  }
}

#endif

}  // namespace kerf::clustering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
