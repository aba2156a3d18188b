#include "nodes/clustering/labelling.h"

#include <kerf/random.h>

#include <numeric>

#include "nodes/features/constant.h"
#include "nodes/features/finite.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/clustering/labelling.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/bits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::clustering::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

void widen(const std::uint8_t* bytes, Index size, std::int32_t* to) {
  for (Index x = 0; x < size; x += lanes()) {
    hn::Store(hn::PromoteTo(i32, hn::LoadU(u8, bytes + x)), i32, to + x);
  }
}

Index count_label(const std::int32_t* labels, Index size, int label) {
  Index count = 0;
  for (Index x = 0; x < size; x += lanes()) count += count_of(equal_to(label, labels + x));
  return count;
}

void find_label(const std::int32_t* labels, Index size, int label, std::int32_t* positions) {
  for (Index x = 0; x < size; x += lanes()) {
    const Lanes found = equal_to(label, labels + x);
    store_chosen(positions_from(x), found, positions);
    positions += count_of(found);
  }
}

}  // namespace kerf::clustering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::clustering {

HWY_EXPORT(widen);
HWY_EXPORT(count_label);
HWY_EXPORT(find_label);

Index Labelling::count(Context& context) const {
  if (is_mask()) return 2;
  const Labels labels(field_, context);
  struct Highest {
    Index label = -1;
    void operator+=(Highest other) { label = std::max(label, other.label); }
  };
  const auto highest = [&](Strip strip) {
    std::int32_t label = -1;
    for (const std::int32_t other : std::span(strip.of(labels), strip.size)) {
      label = std::max(label, other);
    }
    return Highest{label};
  };
  return sum_strips(grid(), context, highest).label + 1;
}

void Labelling::read(Strip strip, StripBuffer<std::int32_t>& to) const {
  const std::byte* row = field_.row_bytes(strip.row);
  if (is_mask()) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(row) + strip.x;
    HWY_DYNAMIC_DISPATCH(widen)(bytes, strip.size, to.data());
  } else {
    std::copy_n(reinterpret_cast<const std::int32_t*>(row) + strip.x, strip.size, to.begin());
  }
  std::fill_n(to.begin() + strip.size, KERF_ALIGNMENT / sizeof(std::int32_t), -1);
}

namespace {

// Numbers the pixels of one label in their order.
class Members {
 public:
  Members(Labelling labels, int label, Context& context)
      : labels_(std::move(labels)),
        label_(label),
        strips_(labels_.grid()),
        starts_(strips_.size() + 1) {
    context.parallel_for(strips_.size(), strips_.grain(), [&](Index begin, Index end) {
      StripBuffer<std::int32_t> read;
      for (Index i = begin; i < end; ++i) {
        labels_.read(strips_[i], read);
        starts_[i + 1] = HWY_DYNAMIC_DISPATCH(count_label)(read.data(), strips_[i].size, label_);
      }
    });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  }

  Index size() const { return starts_.back(); }

  // Calls `visit(i, row, x)` with member `number(i)` for each i < count. `number` must ascend.
  template <class Number, class Visit>
  void for_each(Index count, Context& context, const Number& number, const Visit& visit) const {
    const Index grain = std::max<Index>(256, 16384 * count / std::max<Index>(size(), 1));
    context.parallel_for(count, grain, [&](Index begin, Index end) {
      StripBuffer<std::int32_t> read;
      StripBuffer<std::int32_t> positions;
      auto next = starts_.begin();  // The start of the strip after `strip`.
      Strip strip{};
      for (Index i = begin; i < end; ++i) {
        const Index member = number(i);
        if (member >= *next) {
          next = std::upper_bound(next, starts_.end(), member);
          strip = strips_[next - starts_.begin() - 1];
          labels_.read(strip, read);
          HWY_DYNAMIC_DISPATCH(find_label)(read.data(), strip.size, label_, positions.data());
        }
        visit(i, strip.row, strip.x + positions[member - next[-1]]);
      }
    });
  }

 private:
  Labelling labels_;
  int label_;
  Strips strips_;
  std::vector<Index> starts_;  // The number of each strip's first member.
};

}  // namespace

Features gather(const Features& samples, const Labelling& labels, int label, Index limit,
                Context& context) {
  const Members members(labels, label, context);
  const Index count = std::min(limit, members.size());
  // A place drawn within each run, because a fixed one could fall in step with the rows.
  const auto number = [&](Index i) {
    if (count == members.size()) return i;
    const Index run = i * members.size() / count;
    return run + Random(i).below((i + 1) * members.size() / count - run);
  };
  Features table(Grid::table(count), samples.channels(), context);
  members.for_each(count, context, number, [&](Index i, Index row, Index x) {
    features::require_finite(samples, row, x);
    for (int c = 0; c < samples.channels(); ++c) table.at(i, 0, c) = samples.at(x, row, c);
  });
  return table;
}

Features masked_samples(const Features& samples, const Mask* mask, Context& context, Index limit) {
  const Grid& grid = samples.grid();
  if (mask != nullptr) {
    require_same_shape(mask->grid(), "mask", grid, "samples");
    return gather(samples, Labelling(*mask), 1, limit, context);
  }
  if (grid.size() <= limit) {
    features::require_finite(samples, nullptr, context);
    return samples;
  }
  Mask all(grid, context);
  features::set_all(all, true, context);
  return gather(samples, Labelling(all), 1, limit, context);
}

void renumber(Labels& labels, std::span<const std::int32_t> numbers, Context& context) {
  for_strips(labels.grid(), context, [&](Strip strip) {
    for (std::int32_t& label : std::span(strip.of(labels), strip.size)) label = numbers[label];
  });
}

void label_outside(const Mask& mask, Strip strip, std::int32_t outside, std::int32_t* labels) {
  const auto* set = reinterpret_cast<const std::uint8_t*>(strip.of(mask));
  for (Index x = 0; x < strip.size; ++x) labels[x] = set[x] != 0 ? labels[x] : outside;
}

Labels scatter(const Labels& table, const Mask& mask, Context& context, std::int32_t outside) {
  Labels labels(mask.grid(), context);
  features::set_all(labels, outside, context);
  const Members members(Labelling(mask), 1, context);
  members.for_each(
      members.size(), context, [](Index i) { return i; },
      [&](Index i, Index row, Index x) { labels.at(x, row) = table.at(i, 0); });
  return labels;
}

}  // namespace kerf::clustering
#endif
