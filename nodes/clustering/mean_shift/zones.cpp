#include "nodes/clustering/mean_shift/zones.h"

#include "nodes/clustering/labelling.h"
#include "nodes/features/finite.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/clustering/mean_shift/zones.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::clustering::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// Adds `bit` to `links` where a pixel is close to the one `step` elements before it.
void mark_close(const Features& modes, Strip strip, Index step, float squared, int bit,
                std::int32_t* links) {
  const Channels<0> channels(modes, strip);
  for (Index x = 0; x < strip.size; x += lanes()) {
    Floats sum = hn::Zero(f32);
    for (int c = 0; c < channels.count(); ++c) {
      const Floats difference = hn::Sub(channels.at(x, c), channels.at(x - step, c));
      sum = hn::MulAdd(difference, difference, sum);
    }
    const auto close = hn::RebindMask(i32, hn::Le(sum, splat(squared)));
    hn::Store(hn::Or(hn::Load(i32, links + x), hn::IfThenElseZero(close, hn::Set(i32, bit))), i32,
              links + x);
  }
}

}  // namespace kerf::clustering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::clustering {

HWY_EXPORT(mark_close);

namespace {

// Until a pixel has its label it holds the sign bit, and a bit for each axis along which it is
// linked to the pixel before it. Padding and what is outside the mask hold 0.
constexpr std::int32_t unlabelled = std::numeric_limits<std::int32_t>::min();

class Flood {
 public:
  explicit Flood(Labels& labels)
      : cells_(labels.row(0)),
        steps_{1, labels.pitch(), labels.pitch() * labels.grid().height()},
        size_(labels.pitch() * labels.grid().rows()) {}

  const std::array<Index, 3>& steps() const { return steps_; }

  void fill(Index start, std::int32_t label) {
    take(start, label);
    while (!pending_.empty()) {
      const Index at = pending_.back() / 8;
      const Index links = pending_.back() % 8;
      pending_.pop_back();
      for (int axis = 0; axis < 3; ++axis) {
        const Index before = at - steps_[axis];
        const Index after = at + steps_[axis];
        if ((links >> axis & 1) != 0 && cells_[before] < 0) take(before, label);
        if (after < size_ && cells_[after] < 0 && (cells_[after] >> axis & 1) != 0)
          take(after, label);
      }
    }
  }

 private:
  void take(Index at, std::int32_t label) {
    pending_.push_back(8 * at + (std::exchange(cells_[at], label) & 7));
  }

  std::int32_t* cells_;
  std::array<Index, 3> steps_;
  Index size_;
  std::vector<Index> pending_;
};

}  // namespace

Labels link_neighbours(const Features& modes, double distance, const Mask* mask, Context& context) {
  const Grid& grid = modes.grid();
  if (mask != nullptr) require_same_shape(mask->grid(), "mask", grid, "modes");
  features::require_finite(modes, mask, context);
  Labels labels(grid, context);
  Flood flood(labels);
  for_strips(grid, context, [&](Strip strip) {
    std::int32_t* links = strip.of(labels);
    std::fill_n(links, strip.size, unlabelled);
    const std::array has_before{true, strip.row % grid.height() > 0, strip.row >= grid.height()};
    for (int axis = 0; axis < 3; ++axis) {
      if (!has_before[axis]) continue;
      HWY_DYNAMIC_DISPATCH(mark_close)
      (modes, strip, flood.steps()[axis], static_cast<float>(distance * distance), 1 << axis,
       links);
    }
    if (strip.x == 0) links[0] &= ~1;
    if (strip.x + strip.size == grid.width())
      std::fill(links + strip.size, labels.row(strip.row + 1), 0);
    if (mask != nullptr) label_outside(*mask, strip, 0, links);
  });
  std::int32_t count = 0;
  for (Index row = 0; row < grid.rows(); ++row) {
    context.stop_if_cancelled();
    for (Index x = 0; x < grid.width(); ++x) {
      if (labels.at(x, row) < 0) flood.fill(row * labels.pitch() + x, ++count);
    }
  }
  return labels;
}

}  // namespace kerf::clustering
#endif
