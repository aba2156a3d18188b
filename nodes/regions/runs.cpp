#include "nodes/regions/runs.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/regions/runs.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/bits-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::regions::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

// Sets the bit of each pixel that differs from the next, and of the last. Returns how many are set.
template <class T>
Index mark_ends(const T* row, Index width, std::uint64_t* words) {
  const hn::CappedTag<T, KERF_ALIGNMENT / sizeof(T)> tag;
  Index count = 0;
  for (Index x = 0; x < width; x += 64, ++words) {
    const Index size = std::min<Index>(64, width - x);
    std::uint64_t word = *words;
    for (Index i = 0; i < size; i += static_cast<Index>(hn::Lanes(tag))) {
      word |= bits_of(tag, hn::Ne(hn::Load(tag, row + x + i), hn::LoadU(tag, row + x + i + 1)))
              << i;
    }
    if (x + size == width) word = (word << (64 - size) | std::uint64_t{1} << 63) >> (64 - size);
    *words = word;
    count += std::popcount(word);
  }
  return count;
}

Index mark_label_ends(const std::int32_t* row, Index width, std::uint64_t* words) {
  return mark_ends(row, width, words);
}

Index mark_mask_ends(const bool* row, Index width, std::uint64_t* words) {
  return mark_ends(reinterpret_cast<const std::uint8_t*>(row), width, words);
}

// Each run spills over into the next, which then overwrites it.
void paint_runs(const Runs& runs, Index row, const std::int32_t* of_run, Labels& labels) {
  std::int32_t* to = labels.row(row);
  const Index last_whole = labels.pitch() - 16;
  Index x = 0;
  for (std::int32_t run = runs.first(row), stop = runs.first(row + 1); run < stop; ++run) {
    const Index end = runs.end(run);
    const std::int32_t value = of_run[run];
    for (; x < end && x <= last_whole; x += 16) {
      for (Index i = 0; i < 16; i += lanes()) hn::StoreU(hn::Set(i32, value), i32, to + x + i);
    }
    for (; x < end; ++x) to[x] = value;
    x = end;
  }
}

}  // namespace kerf::regions::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::regions {

HWY_EXPORT(mark_label_ends);
HWY_EXPORT(mark_mask_ends);
HWY_EXPORT(paint_runs);

namespace {

Index mark_run_ends(const std::int32_t* row, Index width, std::uint64_t* words) {
  return HWY_DYNAMIC_DISPATCH(mark_label_ends)(row, width, words);
}

Index mark_run_ends(const bool* row, Index width, std::uint64_t* words) {
  return HWY_DYNAMIC_DISPATCH(mark_mask_ends)(row, width, words);
}

}  // namespace

Runs::Runs(const Field& labels, const Background& background, Context& context)
    : grid_(labels.grid()), first_(grid_.rows() + 1, context) {
  if (labels.channels() != 1) {
    throw Error("expected one label per pixel, but got ", labels.channels(), " channels.");
  }
  if (background.mask != nullptr) {
    require_same_shape(background.mask->grid(), "mask", grid_, "labels");
  }
  if (labels.data().dtype() == KERF_BOOL) {
    read(Planes<bool>(labels, context), background, context);
  } else {
    read(Planes<std::int32_t>(labels, context), background, context);
  }
}

template <class T>
void Runs::read(const Planes<T>& labels, const Background& background, Context& context) {
  const Index width = grid_.width();
  const Index words = (width + 63) / 64;
  const Mask* mask = background.mask;
  const Buffer<std::uint64_t> last_pixels(grid_.rows() * words, context);
  context.for_rows(grid_, [&](Index row) {
    std::uint64_t* bits = last_pixels.data() + row * words;
    std::fill_n(bits, words, 0);
    if (mask != nullptr) mark_run_ends(mask->row(row), width, bits);
    first_[row + 1] = static_cast<std::int32_t>(mark_run_ends(labels.row(row), width, bits));
  });
  first_[0] = 0;
  for (Index row = 0; row < grid_.rows(); ++row) {
    if (__builtin_add_overflow(first_[row], first_[row + 1], &first_[row + 1])) {
      throw Error("the labels change more than 2^31 times. Work on a part of the image.");
    }
  }

  ends_ = Buffer<std::int32_t>(size(), context);
  values_ = Buffer<std::int32_t>(size(), context);
  context.for_rows(grid_, [&](Index row) {
    const T* pixels = labels.row(row);
    const bool* inside = mask != nullptr ? mask->row(row) : nullptr;
    const std::int32_t unlabelled = background.label.value_or(none);
    std::int32_t run = first(row);
    for (Index word = 0; word < words; ++word) {
      for (std::uint64_t bits = last_pixels[row * words + word]; bits != 0; bits &= bits - 1) {
        const Index x = 64 * word + std::countr_zero(bits);
        const std::int32_t value = inside == nullptr || inside[x] ? pixels[x] : none;
        ends_[run] = static_cast<std::int32_t>(x + 1);
        values_[run++] = value == unlabelled ? none : value;
      }
    }
  });
}

Labels Runs::paint(const std::int32_t* of_run, Context& context) const {
  Labels labels(grid_, context);
  context.for_rows(grid_, [&](Index row) {
    HWY_DYNAMIC_DISPATCH(paint_runs)(*this, row, of_run, labels);
  });
  return labels;
}

}  // namespace kerf::regions
#endif
