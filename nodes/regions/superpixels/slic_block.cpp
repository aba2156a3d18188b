#include "nodes/regions/superpixels/slic_block.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/regions/superpixels/slic_block.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::regions::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

HWY_INLINE Floats offsets_from(float center, Index x) {
  return hn::Sub(hn::ConvertTo(f32, positions_from(x)), splat(center));
}

HWY_INLINE Lanes within(const Region& area, Index x) {
  return hn::AndNot(before(area.begin[0], x), before(area.end[0], x));
}

HWY_INLINE Index row_of(const Region& area, const Grid& grid) {
  return area.begin[2] * grid.height() + area.begin[1];
}

// `least` is the block's cost so far, from the window's first row and the picture's first column.
template <int Count>
void claim_window(const Planes<float>& features, const float* HWY_RESTRICT center,
                  std::array<float, 3> weights, SlicWindow window, Index row_step,
                  float* HWY_RESTRICT least, Index least_x, std::int32_t* HWY_RESTRICT labels) {
  const Region area = window.area;
  const Index channels = Count > 0 ? Count : features.channels();
  const Index plane = features.plane_pitch();
  const Index pitch = features.pitch() * row_step;
  const Index rows = (area.end[1] - area.begin[1] + row_step - 1) / row_step;
  const float* HWY_RESTRICT first = features.row(row_of(area, features.grid()));
  const float dz = static_cast<float>(area.begin[2]) - center[2];
  const Floats base = splat(center[SlicCenters::cost] + weights[2] * dz * dz);
  const Floats root_y = splat(std::sqrt(weights[1]));
  const Floats step_y = hn::Mul(root_y, splat(static_cast<float>(row_step)));
  // A copy can stay in registers, since no store could change it.
  std::array<float, SlicCenters::mean(Count)> copy;
  std::copy_n(center, copy.size(), copy.begin());
  const float* own = Count > 0 ? copy.data() : center;
  const Ints label = hn::Set(i32, window.center + 1);
  for (Index x = area.begin[0] / lanes() * lanes(); x < area.end[0]; x += lanes()) {
    const Floats dx = offsets_from(center[0], x);
    const Floats column = hn::IfThenElse(
        within(area, x), hn::MulAdd(hn::Mul(dx, dx), splat(weights[0]), base), splat(HUGE_VALF));
    Floats dy = hn::Mul(root_y, splat(static_cast<float>(area.begin[1]) - center[1]));
    for (Index i = 0; i < rows; ++i, dy = hn::Add(dy, step_y)) {
      const Index at = i * pitch + x;
      Floats cost = hn::MulAdd(dy, dy, column);
      for (Index c = 0; c < channels; ++c) {
        const Floats deviation = hn::Mul(
            hn::Sub(hn::Load(f32, first + c * plane + at), splat(own[SlicCenters::mean(c)])),
            splat(own[SlicCenters::gain(c)]));
        cost = hn::MulAdd(deviation, deviation, cost);
      }
      float* best = least + i * SlicBlock::width + (x - least_x);
      const Floats old = hn::Load(f32, best);
      const Lanes better = hn::Lt(cost, old);
      hn::Store(hn::Min(cost, old), f32, best);
      hn::Store(hn::IfThenElse(hn::RebindMask(i32, better), label, hn::Load(i32, labels + at)), i32,
                labels + at);
    }
  }
}

void assign_block(const Planes<float>& features, const Mask* mask, const SlicCenters& centers,
                  std::array<float, 3> weights, const SlicBlock& block, Labels& labels) {
  HWY_ALIGN_MAX std::array<float, SlicBlock::width * SlicBlock::height> least;
  const Region area = block.area;
  const Index step = block.row_step;
  for (Index i = 0; area.begin[1] + i * step < area.end[1]; ++i) {
    const Index row = row_of(area, labels.grid()) + i * step;
    std::int32_t* to = labels.row(row);
    const auto* set = mask ? reinterpret_cast<const std::uint8_t*>(mask->row(row)) : nullptr;
    for (Index x = area.begin[0]; x < area.end[0]; x += lanes()) {
      const Ints inside = set ? hn::PromoteTo(i32, hn::LoadU(u8, set + x)) : hn::Set(i32, 1);
      const Lanes outside = hn::RebindMask(f32, hn::Eq(inside, hn::Zero(i32)));
      hn::Store(hn::IfThenElse(outside, splat(-HUGE_VALF), splat(HUGE_VALF)), f32,
                &least[i * SlicBlock::width + x - area.begin[0]]);
      hn::Store(hn::Neg(inside), i32, to + x);
    }
  }
  const auto claim = features.channels() == 3 ? claim_window<3> : claim_window<0>;
  for (const SlicWindow& window : block.windows) {
    claim(features, centers.row(window.center), weights, window, step,
          &least[(window.area.begin[1] - area.begin[1]) / step * SlicBlock::width], area.begin[0],
          labels.row(row_of(window.area, labels.grid())));
  }
}

// The sums of position, and of `Count` channels from `channel` on.
template <int Count>
void sum_channels(const Planes<float>& features, const Labels& labels, const float* center,
                  const SlicWindow& window, Index row_step, int channel, float* sums) {
  const Region area = window.area;
  const Index plane = features.plane_pitch();
  const Index pitch = features.pitch() * row_step;
  const Index rows = (area.end[1] - area.begin[1] + row_step - 1) / row_step;
  const float* first = features.row(row_of(area, features.grid()), channel);
  const std::int32_t* owners = labels.row(row_of(area, features.grid()));
  const Floats zero = hn::Zero(f32);
  const Floats step_y = splat(static_cast<float>(row_step));
  Floats count = zero;
  Floats sum_x = zero;
  Floats sum_y = zero;
  std::array<Floats, 2 * std::size_t{Count}> moments;
  moments.fill(zero);
  for (Index x = area.begin[0] / lanes() * lanes(); x < area.end[0]; x += lanes()) {
    Floats in_column = zero;
    Floats dy = splat(static_cast<float>(area.begin[1]) - center[1]);
    for (Index i = 0; i < rows; ++i, dy = hn::Add(dy, step_y)) {
      const Index at = i * pitch + x;
      const Lanes own = equal_to(window.center + 1, owners + at);
      in_column = hn::Add(in_column, hn::IfThenElseZero(own, splat(1)));
      sum_y = hn::Add(sum_y, hn::IfThenElseZero(own, dy));
      for (int c = 0; c < Count; ++c) {
        const Floats mean = splat(center[SlicCenters::mean(channel + c)]);
        const Floats deviation =
            hn::IfThenElseZero(own, hn::Sub(hn::Load(f32, first + c * plane + at), mean));
        moments[2 * c] = hn::Add(moments[2 * c], deviation);
        moments[2 * c + 1] = hn::MulAdd(deviation, deviation, moments[2 * c + 1]);
      }
    }
    count = hn::Add(count, in_column);
    sum_x = hn::MulAdd(in_column, offsets_from(center[0], x), sum_x);
  }
  sums[0] = sum_of(sum_x);
  sums[1] = sum_of(sum_y);
  sums[3] = sum_of(count);
  sums[2] = sums[3] * (static_cast<float>(area.begin[2]) - center[2]);
  for (int i = 0; i < 2 * Count; ++i) sums[SlicCenters::mean(channel) + i] = sum_of(moments[i]);
}

void sum_window(const Planes<float>& features, const Labels& labels, const float* center,
                const SlicWindow& window, Index row_step, float* sums) {
  int c = 0;
  for (; c + 3 <= features.channels(); c += 3) {
    sum_channels<3>(features, labels, center, window, row_step, c, sums);
  }
  for (; c < features.channels(); ++c) {
    sum_channels<1>(features, labels, center, window, row_step, c, sums);
  }
}

}  // namespace kerf::regions::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::regions {

HWY_EXPORT(assign_block);
HWY_EXPORT(sum_window);

void slic_assign(const Planes<float>& features, const Mask* mask, const SlicCenters& centers,
                 std::array<float, 3> weights, const SlicBlock& block, Labels& labels) {
  HWY_DYNAMIC_DISPATCH(assign_block)(features, mask, centers, weights, block, labels);
}

void slic_sums(const Planes<float>& features, const Labels& labels, const SlicCenters& centers,
               const SlicWindow& window, Index row_step, float* sums) {
  HWY_DYNAMIC_DISPATCH(sum_window)
  (features, labels, centers.row(window.center), window, row_step, sums);
}

}  // namespace kerf::regions
#endif
