#include "nodes/stereo/enlarge.h"

#include <kerf/strips.h>

#include <cmath>

#include "nodes/features/blur.h"
#include "nodes/features/resample.h"
#include "nodes/stereo/aggregate.h"
#include "nodes/stereo/scanline.h"

namespace kerf::stereo {
namespace {

constexpr Index tile_side = 128;
constexpr Index tile_margin = 16;         // The averages reach about this far.
constexpr float price_of_a_step = 0.02F;  // From the rough disparity, in its own pixels.
constexpr float most_steps = 2;

// A tile's pixels along one axis, without and with its margins.
struct Extent {
  Extent(Index tile, Index length)
      : begin(tile * tile_side),
        end(std::min(length, begin + tile_side)),
        first(std::max<Index>(0, begin - tile_margin)),
        size(std::min(length, end + tile_margin) - first) {}

  Index begin;
  Index end;
  Index first;
  Index size;
};

// One row of tiles.
class Band {
 public:
  // `full` still has the rough disparities in their own pixels, of which each is `scale` long.
  Band(const Pair& pair, const Checked& full, float scale, Extent y, Context& context)
      : pair_(pair), full_(full), scale_(scale), y_(y) {
    for (Index row = y.first; row < y.first + y.size; ++row) {
      lefts_.emplace_back(pair.left, row, context);
      rights_.emplace_back(pair.right, row, context);
    }
  }

  void label_tile(Extent x, Labels& disparity, Context& context) const {
    const std::vector<int> tried = candidates(x);
    const Features colors = guide(x, context);
    const Unary averages =
        aggregate(costs(x, tried, context), colors, {.spatial = 2 + 2 * scale_}, context);
    for (Index row = y_.begin; row < y_.end; ++row) {
      std::array<float, tile_side> least{};
      least.fill(HUGE_VALF);
      std::int32_t* best = disparity.row(row) + x.begin;
      for (int k = 0; k < averages.labels(); ++k) {
        const float* cost = averages.row(row - y_.first, k) + (x.begin - x.first);
        const std::int32_t d = tried[k];
        for (Index i = 0; i < x.end - x.begin; ++i) {
          const std::int32_t better = cost[i] < least[i] ? -1 : 0;  // As a mask, it vectorises.
          best[i] = (d & better) | (best[i] & ~better);
          least[i] = std::min(least[i], cost[i]);
        }
      }
    }
  }

 private:
  std::vector<int> candidates(Extent x) const {
    std::vector<bool> near(pair_.disparities);
    const auto inside = [&](float d) {
      return std::lround(std::clamp(d, 0.0F, static_cast<float>(pair_.disparities - 1)));
    };
    for (Index row = y_.begin; row < y_.end; ++row) {
      const std::int32_t* rough = full_.disparity.row(row);
      for (Index i = x.begin; i < x.end; ++i) {
        if (i > x.begin && rough[i] == rough[i - 1]) continue;
        const float d = scale_ * static_cast<float>(rough[i]);
        std::fill(near.begin() + inside(d - scale_), near.begin() + inside(d + scale_) + 1, true);
      }
    }
    std::vector<int> listed;
    for (int d = 0; d < pair_.disparities; ++d) {
      if (near[d]) listed.push_back(d);
    }
    return listed;
  }

  Features guide(Extent x, Context& context) const {
    Features part(Grid::picture(x.size, y_.size), pair_.left.channels(), context);
    for (int c = 0; c < part.channels(); ++c) {
      for (Index i = 0; i < y_.size; ++i) {
        std::copy_n(pair_.left.row(y_.first + i, c) + x.first, x.size, part.row(i, c));
      }
    }
    return features::gaussian_blur(part, 0.6, context);
  }

  Unary costs(Extent x, std::span<const int> tried, Context& context) const {
    Unary made(Grid::picture(x.size, y_.size), static_cast<int>(tried.size()), context);
    StripBuffer<float> rough;
    StripBuffer<float> seen;
    for (Index row = 0; row < y_.size; ++row) {
      const Strip part{y_.first + row, x.first, x.size};
      for (Index i = 0; i < x.size; ++i) {
        rough[i] = static_cast<float>(part.of(full_.disparity)[i]);
        seen[i] = part.of(full_.occluded)[i] ? 0 : 1;
      }
      for (int k = 0; k < made.labels(); ++k) {
        float* cost = made.row(row, k);
        match(lefts_[row], rights_[row], x.first, x.size, -tried[k], cost);
        const float d = static_cast<float>(tried[k]) / scale_;
        for (Index i = 0; i < x.size; ++i) {
          cost[i] =
              seen[i] * cost[i] + price_of_a_step * std::min(std::abs(d - rough[i]), most_steps);
        }
      }
    }
    return made;
  }

  const Pair& pair_;
  const Checked& full_;
  float scale_;
  Extent y_;
  std::vector<Scanline> lefts_;
  std::vector<Scanline> rights_;
};

}  // namespace

Checked enlarged(const Checked& rough, const Pair& pair, Context& context) {
  const Grid& grid = pair.left.grid();
  require_same_shape(rough.occluded.grid(), "occluded", rough.disparity.grid(), "disparity");
  if (rough.disparity.grid().same_shape(grid)) return rough;
  require_pair(pair.left, pair.right, pair.disparities, context);
  const Checked full{features::resample(rough.disparity, grid, context),
                     features::resample(rough.occluded, grid, context)};
  const float scale =
      static_cast<float>(grid.width()) / static_cast<float>(rough.disparity.grid().width());
  Labels disparity(grid, context);
  context.parallel_for(grid.height(), tile_side, [&](Index top, Index /*end*/) {
    const Band band(pair, full, scale, {top / tile_side, grid.height()}, context);
    for (Index left = 0; left < grid.width(); left += tile_side) {
      band.label_tile({left / tile_side, grid.width()}, disparity, context);
    }
  });
  return {disparity, full.occluded};
}

}  // namespace kerf::stereo
