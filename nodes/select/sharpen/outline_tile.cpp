#include "nodes/select/sharpen/outline_tile.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/select/sharpen/outline_tile.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::select::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// The channels of `points` lie `pitch` apart, and those of a sample side by side.
void add_log_density(const float* points, Index pitch, Index size, std::span<const float> samples,
                     int channels, float rate, float sign, float* sums) {
  const Floats share = splat(static_cast<float>(channels) / static_cast<float>(samples.size()));
  for (Index x = 0; x < size; x += lanes()) {
    Floats sum = splat(0);
    for (const float* sample = samples.data(); sample != samples.data() + samples.size();) {
      Floats squared = splat(0);
      for (int c = 0; c < channels; ++c) {
        const Floats difference = hn::Sub(hn::Load(f32, points + c * pitch + x), splat(*sample++));
        squared = hn::MulAdd(difference, difference, squared);
      }
      const Floats root = hn::Div(splat(1), hn::Min(polynomial(squared, 1, rate), splat(1e4F)));
      sum = hn::MulAdd(root, root, sum);
    }
    const Floats bits = log2_of(hn::Mul(sum, share));
    hn::Store(hn::MulAdd(bits, splat(sign * std::numbers::ln2_v<float>), hn::Load(f32, sums + x)),
              f32, sums + x);
  }
}

}  // namespace kerf::select::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::select {

HWY_EXPORT(add_log_density);

namespace {

using Byte = std::uint8_t;
constexpr Index row_step = OutlineTile::pitch;
constexpr int reach = OutlineTile::reach;
constexpr Index free_begin = OutlineTile::apron - OutlineTile::overlap;
constexpr Index free_end = row_step - free_begin;

// The pixels of a block share their samples, which come from a window around it.
constexpr Index block_side = (free_end - free_begin) / 8;
constexpr Index window_margin = 7;
constexpr Index most_samples = 24;  // Of each label.
constexpr int sample_depth = 2;

constexpr float bandwidth = 0.15F;  // Against the mean squared step between neighbours.
constexpr float least_bandwidth = 1;
constexpr float spine_loyalty = 4;  // In nats.

// to = combine over each pixel and its 4 or 8 neighbours. The rim of the apron is of no account.
template <bool Corners, class Combine>
void over_neighbours(const Byte* __restrict from, Byte* __restrict to, const Combine& combine) {
  constexpr Index rim = row_step + 1;
  for (Index p = rim; p < row_step * row_step - rim; ++p) {
    const auto across = [&](Index q) {
      return combine(from[q], combine(from[q - 1], from[q + 1]));
    };
    to[p] = combine(across(p), Corners ? combine(across(p - row_step), across(p + row_step))
                                       : combine(from[p - row_step], from[p + row_step]));
  }
  std::copy_n(from, rim, to);
  std::copy_n(from + row_step * row_step - rim, rim, to + row_step * row_step - rim);
}

// Steps along the axes and steps of a king take turns, which is close to Euclidean.
void measure_depths(const Byte* __restrict labels, Byte* __restrict depths,
                    Byte* __restrict spines) {
  constexpr Index size = row_step * row_step;
  std::array<Byte, size> met;
  for (Index p = 0; p < size; ++p) depths[p] = labels[p] + 1;  // A bit for each of 0 and 1.
  for (Index p = 0; p < size; ++p) depths[p] = depths[p] == 3 ? 0 : depths[p];
  over_neighbours<true>(depths, met.data(), [](Byte a, Byte b) -> Byte { return a | b; });
  constexpr Byte deep = reach + 1;
  for (Index p = 0; p < size; ++p) depths[p] = met[p] == 3 ? 1 : deep;
  const auto least = [](Byte a, Byte b) { return a < b ? a : b; };
  for (int depth = 2; depth <= reach; ++depth) {
    if (depth % 2 == 0) over_neighbours<false>(depths, met.data(), least);
    if (depth % 2 == 1) over_neighbours<true>(depths, met.data(), least);
    for (Index p = 0; p < size; ++p) depths[p] = least(depths[p], met[p] + 1);
  }
  over_neighbours<true>(depths, met.data(), [](Byte a, Byte b) { return a < b ? b : a; });
  for (Index p = 0; p < size; ++p) spines[p] = (met[p] == depths[p]) & (depths[p] < deep);
}

class BlockOdds {
 public:
  BlockOdds(const OutlineTile& tile, Context& context)
      : tile_(tile),
        points_(Grid::table(block_side * block_side), tile.colors.channels() + 1, context) {}

  void weigh(Pixel corner, float loyalty, float* odds) {
    if (!gather_band(corner)) return;
    const int channels = tile_.colors.channels();
    float* sums = points_.row(0, channels);
    std::fill_n(sums, points_.pitch(), 0.0F);
    const float noise = gather_samples(corner);
    if (!samples_[0].empty() && !samples_[1].empty()) {
      for (const int label : {0, 1}) {
        HWY_DYNAMIC_DISPATCH(add_log_density)
        (points_.row(0), points_.plane_pitch(), size_, samples_[label], channels,
         1 / (bandwidth * noise + least_bandwidth), label == 1 ? 1 : -1, sums);
      }
    }
    for (Index i = 0; i < size_; ++i) {
      const Index p = places_[i];
      odds[p] = (tile_.labels.row(0)[p] == 1 ? sums[i] : -sums[i]) +
                loyalty * (tile_.depths.row(0)[p] - 0.5F) +
                spine_loyalty * (tile_.spines.row(0)[p] & tile_.labels.row(0)[p]);
    }
  }

 private:
  bool gather_band(Pixel corner) {
    const Byte* band = tile_.band.row(0);
    Index size = 0;
    for (Index y = corner.y; y < corner.y + block_side; ++y) {
      const Index first = y * row_step + corner.x;
      if (std::memchr(band + first, 1, block_side) == nullptr) continue;
      for (Index p = first; p < first + block_side; size += band[p++]) places_[size] = p;
    }
    for (int c = 0; size > 0 && c < tile_.colors.channels(); ++c) {
      const float* from = tile_.colors.row(0, c);
      float* to = points_.row(0, c);
      for (Index i = 0; i < size; ++i) to[i] = from[places_[i]];
      std::fill_n(to + size, -size & 15, 0.0F);
    }
    size_ = size;
    return size > 0;
  }

  // Returns the mean squared difference between the samples and their neighbours.
  float gather_samples(Pixel corner) {
    constexpr Index margin = window_margin;
    std::array<std::array<std::int16_t, 400>, 3> found;
    std::array<Index, 3> counts{};
    for (Index y = corner.y - margin; y < corner.y + block_side + margin; y += 2) {
      const Index first = y * row_step + corner.x - margin + y / 2 % 2;
      for (Index p = first; p < first + block_side + 2 * margin; p += 2) {
        const Byte label = tile_.labels.row(0)[p];
        found[label][counts[label]] = static_cast<std::int16_t>(p);
        counts[label] += tile_.spines.row(0)[p] | (tile_.depths.row(0)[p] >= sample_depth);
      }
    }
    float noise = 0;
    Index all = 0;
    for (const int label : {0, 1}) {
      const Index taken = std::min(counts[label], most_samples);
      samples_[label].clear();
      for (Index i = 0; i < taken; ++i) {
        const Index p = found[label][(2 * i + 1) * counts[label] / (2 * taken)];
        for (int c = 0; c < tile_.colors.channels(); ++c) {
          const float* color = tile_.colors.row(0, c) + p;
          samples_[label].push_back(*color);
          const float step = color[i % 2 == 0 ? 1 : row_step] - *color;
          noise += step * step;
        }
      }
      all += taken;
    }
    return noise / static_cast<float>(std::max<Index>(all, 1));
  }

  const OutlineTile& tile_;
  Features points_;  // The colours of the block's part of the band, and then their odds.
  std::array<Index, block_side * block_side> places_{};
  Index size_ = 0;
  std::array<std::vector<float>, 2> samples_;
};

}  // namespace

OutlineTile::OutlineTile(const Level& level, Pixel corner, Context& context)
    : colors(level.patch(corner - Pixel{apron, apron}, pitch, context)),
      labels(colors.grid(), context),
      depths(colors.grid(), context),
      spines(colors.grid(), context),
      band(colors.grid(), context),
      open(colors.grid(), context) {
  const Pixel origin = corner - Pixel{apron, apron};
  const Pixel begin{std::max<Index>(-origin.x, 0), std::max<Index>(-origin.y, 0)};
  const Pixel end{std::min(pitch, level.grid().width() - origin.x),
                  std::min(pitch, level.grid().height() - origin.y)};
  std::fill_n(labels.row(0), pitch * pitch, beyond);
  for (Index y = begin.y; y < end.y; ++y) {
    std::memcpy(labels.row(y) + begin.x, level.mask.row(origin.y + y) + origin.x + begin.x,
                end.x - begin.x);
  }
  measure_depths(labels.row(0), depths.row(0), spines.row(0));
  std::fill_n(open.row(0), pitch * pitch, 1);
  for (Index y = begin.y; y < end.y; ++y) {
    level.fixed.clear_marked({origin.y + y, origin.x + begin.x, end.x - begin.x},
                             open.row(y) + begin.x);
  }
  std::fill_n(band.row(0), pitch * pitch, 0);
  const Index left = std::max(begin.x, free_begin);
  const Index width = std::min(end.x, free_end) - left;
  for (Index y = std::max(begin.y, free_begin); y < std::min(end.y, free_end); ++y) {
    const Byte* depth = depths.row(y) + left;
    const Byte* is_open = open.row(y) + left;
    Byte* __restrict to = band.row(y) + left;
    for (Index x = 0; x < width; ++x) to[x] = (depth[x] <= reach) & is_open[x];
  }
}

Planes<float> OutlineTile::odds(float loyalty, Context& context) const {
  Planes<float> made(colors.grid(), context);
  BlockOdds block(*this, context);
  for (Index y = free_begin; y < free_end; y += block_side) {
    for (Index x = free_begin; x < free_end; x += block_side)
      block.weigh({x, y}, loyalty, made.row(0));
  }
  return made;
}

}  // namespace kerf::select
#endif
