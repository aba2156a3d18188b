#include "nodes/restore/window_kernel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/restore/window_kernel.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::restore::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

using Eight = std::array<Floats, window_side>;
inline constexpr Index pitch = Tile::pitch;

HWY_INLINE Eight load_eight(const float* from, Index step) {
  const auto at = [&](Index i) HWY_ATTR { return hn::LoadU(f32, from + i * step); };
  return {at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)};
}

template <class Body>
HWY_INLINE void for_eight(const Body& body) {
  [&]<int... I>(std::integer_sequence<int, I...>) HWY_ATTR { (body(I), ...); }
  (std::make_integer_sequence<int, window_side>());
}

// cos(k pi / 16) / 2
inline constexpr std::array cosines{0.5F,        0.49039264F, 0.46193977F, 0.41573481F,
                                    0.35355339F, 0.27778512F, 0.19134172F, 0.09754516F};

// The two parts of the 8-point DCT that are their own transposes: for the frequencies 2 and 6, and
// for the odd ones.
HWY_INLINE std::array<Floats, 2> mix_two(Floats a, Floats b) {
  const Floats c2 = splat(cosines[2]);
  const Floats c6 = splat(cosines[6]);
  return {hn::MulAdd(c2, a, hn::Mul(c6, b)), hn::MulSub(c6, a, hn::Mul(c2, b))};
}
HWY_INLINE std::array<Floats, 4> mix_four(Floats a, Floats b, Floats c, Floats d) {
  const Floats c1 = splat(cosines[1]);
  const Floats c3 = splat(cosines[3]);
  const Floats c5 = splat(cosines[5]);
  const Floats c7 = splat(cosines[7]);
  return {hn::MulAdd(c7, d, hn::MulAdd(c5, c, hn::MulAdd(c3, b, hn::Mul(c1, a)))),
          hn::NegMulAdd(c5, d, hn::NegMulAdd(c1, c, hn::NegMulAdd(c7, b, hn::Mul(c3, a)))),
          hn::MulAdd(c3, d, hn::MulAdd(c7, c, hn::NegMulAdd(c1, b, hn::Mul(c5, a)))),
          hn::NegMulAdd(c1, d, hn::MulAdd(c3, c, hn::NegMulAdd(c5, b, hn::Mul(c7, a))))};
}

HWY_INLINE Eight transform(const Eight& v) {
  const auto sum = [&](int i) HWY_ATTR { return hn::Add(v[i], v[7 - i]); };
  const auto gap = [&](int i) HWY_ATTR { return hn::Sub(v[i], v[7 - i]); };
  const Floats outer = hn::Mul(hn::Add(sum(0), sum(3)), splat(cosines[4]));
  const Floats inner = hn::Add(sum(1), sum(2));
  const auto even = mix_two(hn::Sub(sum(0), sum(3)), hn::Sub(sum(1), sum(2)));
  const auto odd = mix_four(gap(0), gap(1), gap(2), gap(3));
  return {hn::MulAdd(inner, splat(cosines[4]), outer),    odd[0], even[0], odd[1],
          hn::NegMulAdd(inner, splat(cosines[4]), outer), odd[2], even[1], odd[3]};
}

HWY_INLINE Eight transform_back(const Eight& v) {
  const Floats mean = hn::Mul(v[0], splat(cosines[4]));
  const Floats outer = hn::MulAdd(v[4], splat(cosines[4]), mean);
  const Floats inner = hn::NegMulAdd(v[4], splat(cosines[4]), mean);
  const auto two = mix_two(v[2], v[6]);
  const std::array even{hn::Add(outer, two[0]), hn::Add(inner, two[1]), hn::Sub(inner, two[1]),
                        hn::Sub(outer, two[0])};
  const auto odd = mix_four(v[1], v[3], v[5], v[7]);
  Eight back;
  for_eight([&](int i) HWY_ATTR {
    back[i] = i < 4 ? hn::Add(even[i], odd[i]) : hn::Sub(even[7 - i], odd[7 - i]);
  });
  return back;
}

// Transforms the 8 rows from `from` on along y. Line u of `columns` gets frequency u.
HWY_INLINE void transform_columns(const float* from, Index width, float* columns) {
  for (Index x = 0; x < width; x += lanes()) {
    const Eight spectrum = transform(load_eight(from + x, pitch));
    for_eight([&](int u) HWY_ATTR { hn::Store(spectrum[u], f32, columns + u * pitch + x); });
  }
}

// The windows that start in one row, each in a lane. Neighbours share the transforms along y.
struct WindowRow {
  // Line 8 u + i of `parts` gets what the window at x adds to frequency u of the column x + i.
  template <bool Piloted>
  HWY_INLINE void shrink(Index x, Floats level) const {
    std::array<Eight, window_side> kept;
    Floats count = hn::Zero(f32);
    for (int u = 0; u < window_side; ++u) {
      const Eight spectrum = transform(load_eight(columns + u * pitch + x, 1));
      const Eight guess = Piloted ? transform(load_eight(pilot + u * pitch + x, 1)) : spectrum;
      Eight shrunk;
      Floats found = hn::Zero(f32);
      for_eight([&](int v) HWY_ATTR {
        const Floats power = hn::Mul(guess[v], guess[v]);
        Floats gain = Piloted ? hn::Div(power, hn::Add(power, level))
                              : hn::IfThenElseZero(hn::Gt(power, level), splat(1));
        if (u + v == 0) gain = splat(1);  // The mean may be small, but is no noise.
        shrunk[v] = hn::Mul(spectrum[v], gain);
        found = hn::Add(found, gain);
      });
      kept[u] = shrunk;
      count = hn::Add(count, found);
    }
    const Floats weight = hn::Div(splat(1), count);
    hn::Store(weight, f32, weights + x);
    for (int u = 0; u < window_side; ++u) {
      const Eight back = transform_back(kept[u]);
      float* line = parts + Index{u} * window_side * pitch + x;
      for_eight([&](int i)
                    HWY_ATTR { hn::Store(hn::Mul(back[i], weight), f32, line + i * pitch); });
    }
  }

  HWY_INLINE void add_up(float* sums, float* totals) const {
    const auto sum_of_eight = [](const float* from, Index step) HWY_ATTR {
      const Eight v = load_eight(from, step);
      return hn::Add(hn::Add(hn::Add(v[0], v[1]), hn::Add(v[2], v[3])),
                     hn::Add(hn::Add(v[4], v[5]), hn::Add(v[6], v[7])));
    };
    for (Index x = 0; x < width; x += lanes()) {
      Eight spectrum;
      for_eight([&](int u) HWY_ATTR {
        spectrum[u] = sum_of_eight(parts + (u * pitch + 1) * window_side + x, pitch - 1);
      });
      const Eight pixels = transform_back(spectrum);
      const Floats weight = sum_of_eight(weights + x + 1, 1);
      for_eight([&](int i) HWY_ATTR {
        const Index at = i * pitch + x;
        hn::Store(hn::Add(hn::Load(f32, sums + at), pixels[i]), f32, sums + at);
        hn::Store(hn::Add(hn::Load(f32, totals + at), weight), f32, totals + at);
      });
    }
  }

  Index width;  // Of the tile, in whole vectors.
  float* columns;
  float* pilot;
  float* weights;
  float* parts;
};

void sparsify_plane(const Tile& tile, const SparsifyOptions& options, const float* from,
                    const float* pilot, float* to, float* scratch) {
  float* totals = scratch;
  const auto line = [&](Index i) { return scratch + Tile::max_size + i * pitch; };
  const WindowRow row{(tile.width + lanes() - 1) / lanes() * lanes(), line(0), line(8), line(16),
                      line(17)};
  const Floats level =
      splat(static_cast<float>(std::max(options.threshold * options.threshold, 1e-30)));
  std::fill_n(to, tile.size(), 0.0F);
  std::fill_n(totals, tile.size(), 0.0F);
  const Index first = options.row_step - options.phase % options.row_step;
  for (Index y = first; y < tile.height + window_side; y += options.row_step) {
    transform_columns(from + y * pitch, row.width + 16, row.columns);
    if (pilot != nullptr) transform_columns(pilot + y * pitch, row.width + 16, row.pilot);
    for (Index x = 0; x < row.width + window_side; x += lanes()) {
      pilot != nullptr ? row.shrink<true>(x, level) : row.shrink<false>(x, level);
    }
    row.add_up(to + y * pitch, totals + y * pitch);
  }
  for (Index y = window_side; y < tile.height + window_side; ++y) {
    for (Index at = y * pitch; at < y * pitch + row.width; at += lanes()) {
      hn::Store(hn::Div(hn::Load(f32, to + at), hn::Load(f32, totals + at)), f32, to + at);
    }
  }
}

}  // namespace kerf::restore::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::restore {

HWY_EXPORT(sparsify_plane);

void sparsify_tile(const Tile& tile, const SparsifyOptions& options, const float* from,
                   const float* pilot, float* to, float* scratch) {
  HWY_DYNAMIC_DISPATCH(sparsify_plane)(tile, options, from, pilot, to, scratch);
}

}  // namespace kerf::restore
#endif
