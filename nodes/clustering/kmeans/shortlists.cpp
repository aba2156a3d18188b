#include "nodes/clustering/kmeans/shortlists.h"

#include <cmath>

#include "nodes/features/points.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/clustering/kmeans/shortlists.cpp"
#include <hwy/foreach_target.h>

#include "nodes/clustering/kmeans/distances-inl.h"
#include "nodes/features/bits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::clustering::HWY_NAMESPACE {

constexpr int segment_vectors = Shortlists::segment / hn::MaxLanes(f32);
using Segment = std::array<Floats, segment_vectors>;

// Shrinks a segment's gaps by the moves. Returns a bit for each that is closed.
HWY_INLINE std::uint64_t close_gaps(const float* moves, Index k, float* gaps) {
  Floats own = hn::Zero(f32);
  for (Index j = 0; j < k; j += lanes()) {
    const Lanes may_be_nearest = hn::Le(hn::Load(f32, gaps + j), hn::Zero(f32));
    own = hn::Max(own, hn::IfThenElseZero(may_be_nearest, hn::LoadU(f32, moves + j)));
  }
  own = hn::MaxOfLanes(f32, own);
  std::uint64_t closed = 0;
  for (Index j = 0; j < k; j += lanes()) {
    const Floats gap = hn::Sub(hn::Load(f32, gaps + j), hn::Add(own, hn::LoadU(f32, moves + j)));
    hn::Store(gap, f32, gaps + j);
    closed |= bits_of(f32, hn::Le(gap, hn::Zero(f32))) << j;
  }
  return closed;
}

// `least` are the distances to the nearest centres, and -infinity beyond the last sample.
HWY_INLINE float gap_of(const Segment& squares, const Segment& least) {
  constexpr float beneath_rounding = 1 - 1e-5F;
  Floats gap = splat(HUGE_VALF);
  for (int v = 0; v < segment_vectors; ++v) {
    const Floats own = hn::MulSub(hn::Sqrt(squares[v]), splat(beneath_rounding), least[v]);
    gap = hn::IfThenElse(hn::Lt(own, gap), own, gap);
  }
  return hn::GetLane(hn::MinOfLanes(f32, gap));
}

void label_segments(const Weighted& weighted, Strip strip, std::span<const float> centers,
                    const float* moves, float* gaps, Index pitch, std::int32_t* labels,
                    Shortlists::Round& round) {
  const Distances<0> samples(weighted.samples(), strip);
  const float* weights = weighted.weights(strip);
  const Index k = std::ssize(centers) / samples.channels();
  std::array<std::uint64_t, Strip::max_size / Shortlists::segment> lists;
  for (Index s = 0; s * Shortlists::segment < strip.size; ++s) {
    lists[s] = close_gaps(moves, k, gaps + s * pitch);
  }
  std::array<Segment, Shortlists::most_centers> squares;
  Floats sum = hn::Zero(f32);
  for (Index x = 0; x < strip.size; x += Shortlists::segment, gaps += pitch) {
    const std::uint64_t list = lists[x / Shortlists::segment];
    round.tried += std::popcount(list) * std::min(Shortlists::segment, strip.size - x);
    std::array<Least, segment_vectors> nearest;
    for (Least& least : nearest) least = {splat(hwy::HighestValue<float>()), hn::Zero(i32)};
    Index ahead = 4 * Shortlists::segment;
    for (std::uint64_t left = list; left != 0; ahead ^= 16) {
      const int j = pop_lowest(left);
      const std::array center{&centers[Index{j} * samples.channels()]};
      const Segment found = samples.squared<segment_vectors>(x, center, ahead)[0];
      for (int v = 0; v < segment_vectors; ++v) nearest[v].offer(j, squares[j][v] = found[v]);
    }
    Segment least;
    for (int v = 0; v < segment_vectors; ++v) {
      const Index at = x + v * lanes();
      const Lanes real = before(strip.size, at);
      hn::Store(nearest[v].index, i32, labels + at);
      sum = hn::Add(
          sum, hn::IfThenElseZero(real, hn::Mul(nearest[v].value, hn::Load(f32, weights + at))));
      least[v] = hn::IfThenElse(real, hn::Sqrt(nearest[v].value), splat(-HUGE_VALF));
    }
    if (std::has_single_bit(list)) continue;  // That gap stays closed.
    for (std::uint64_t left = list; left != 0;) {
      const int j = pop_lowest(left);
      gaps[j] = gap_of(squares[j], least);
    }
  }
  round.objective += sum_of(sum);
}

}  // namespace kerf::clustering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace kerf::clustering {

HWY_EXPORT(label_segments);

namespace {

Index segments_in_row(const Grid& grid) {
  return (grid.width() + Shortlists::segment - 1) / Shortlists::segment;
}

}  // namespace

Shortlists::Shortlists(const Grid& grid, Index k, Context& context)
    : k_(k), gaps_(Grid::picture(k, grid.rows() * segments_in_row(grid)), context) {
  context.for_rows(gaps_.grid(), [&](Index row) {
    std::fill(std::fill_n(gaps_.row(row), k, 0.0F), gaps_.row(row + 1), HUGE_VALF);
  });
}

void Shortlists::move_to(std::span<const float> centers) {
  const Index channels = std::ssize(centers) / k_;
  for (Index j = 0; j < k_ && !centers_.empty(); ++j) {
    moves_[j] = static_cast<float>(std::sqrt(
        features::squared_distance(&centers[j * channels], &centers_[j * channels], channels)));
  }
  centers_.assign(centers.begin(), centers.end());
}

void Shortlists::find_nearest(const Weighted& samples, Strip strip, std::int32_t* labels,
                              Round& round) {
  float* gaps = gaps_.row(strip.row * segments_in_row(samples.grid()) + strip.x / segment);
  HWY_DYNAMIC_DISPATCH(label_segments)
  (samples, strip, centers_, moves_.data(), gaps, gaps_.pitch(), labels, round);
}

}  // namespace kerf::clustering

#endif
