#include "nodes/stereo/enlarge.h"

#include <kerf/strips.h>

#include <cmath>

#include "nodes/features/blur.h"
#include "nodes/features/resample.h"
#include "nodes/stereo/aggregate.h"
#include "nodes/stereo/scanline.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/stereo/enlarge.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::stereo::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// Turns the matching costs of a disparity into all that it costs. `d` is in rough pixels.
void charge_steps(const Checked& full, Strip part, float d, float* costs) {
  constexpr float price_of_a_step = 0.02F;
  constexpr float most_steps = 2;
  const std::int32_t* rough = part.of(full.disparity);
  const bool* occluded = part.of(full.occluded);
  for (Index x = 0; x < part.size; x += lanes()) {
    const Floats steps = hn::AbsDiff(hn::ConvertTo(f32, hn::LoadU(i32, rough + x)), splat(d));
    const Floats seen = hn::IfThenZeroElse(set_at(occluded, x), hn::Load(f32, costs + x));
    hn::Store(hn::MulAdd(hn::Min(steps, splat(most_steps)), splat(price_of_a_step), seen), f32,
              costs + x);
  }
}

// Label k stands for the disparity tried[k].
void take_cheapest(const Unary& unary, Strip part, const int* tried, std::int32_t* to) {
  const Channels<0> costs(unary, part);
  for (Index x = 0; x < part.size; x += lanes()) {
    Least least{splat(HUGE_VALF), hn::Zero(i32)};
    for (int k = 0; k < costs.count(); ++k) least.offer(tried[k], costs.at(x, k));
    hn::Store(least.index, i32, to + x);
  }
}

}  // namespace kerf::stereo::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::stereo {

HWY_EXPORT(charge_steps);
HWY_EXPORT(take_cheapest);

namespace {

constexpr Index tile_side = 128;
constexpr Index tile_margin = 16;  // The averages reach about this far.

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
      const Strip part{row - y_.first, x.begin - x.first, x.end - x.begin};
      HWY_DYNAMIC_DISPATCH(take_cheapest)
      (averages, part, tried.data(), &disparity.at(x.begin, row));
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
    for (Index row = 0; row < y_.size; ++row) {
      const Strip part{y_.first + row, x.first, x.size};
      for (int k = 0; k < made.labels(); ++k) {
        match(lefts_[row], rights_[row], x.first, x.size, -tried[k], made.row(row, k));
        const float d = static_cast<float>(tried[k]) / scale_;
        HWY_DYNAMIC_DISPATCH(charge_steps)(full_, part, d, made.row(row, k));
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
#endif
