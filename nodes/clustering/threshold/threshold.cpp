#include "nodes/clustering/threshold/threshold.h"

#include <cmath>

#include "nodes/clustering/labelling.h"
#include "nodes/features/finite.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/clustering/threshold/threshold.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::clustering::HWY_NAMESPACE {

using namespace features::HWY_NAMESPACE;

void count_exceeded(const float* values, Index size, std::span<const float> levels,
                    std::int32_t* to) {
  for (Index x = 0; x < size; x += lanes()) {
    const Floats value = hn::Load(f32, values + x);
    Ints count = hn::Zero(i32);
    for (const float level : levels) {
      count =
          hn::Sub(count, hn::VecFromMask(i32, hn::RebindMask(i32, hn::Gt(value, splat(level)))));
    }
    hn::Store(count, i32, to + x);
  }
}

}  // namespace kerf::clustering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::clustering {

HWY_EXPORT(count_exceeded);

namespace {

class Classifier {
 public:
  Classifier(const Field& values, std::span<const double> levels)
      : values_(values), levels_(levels) {
    const bool whole = !is_floating(values.data().dtype());
    for (const double level : levels) {
      float_levels_.push_back(static_cast<float>(whole ? std::floor(level) : level));
    }
  }

  void classify(Strip strip, std::int32_t* to) const {
    const DType dtype = values_.data().dtype();
    if (size_of(dtype) <= 2 || dtype == KERF_FLOAT32) {
      StripBuffer<float> read;
      values_.read_part(strip.row, strip.x, strip.size, 0, read.data());
      return HWY_DYNAMIC_DISPATCH(count_exceeded)(read.data(), strip.size, float_levels_, to);
    }
    StripBuffer<double> read;
    values_.read_part(strip.row, strip.x, strip.size, 0, read.data());
    std::fill_n(to, strip.size, 0);
    for (const double level : levels_) {
      for (Index x = 0; x < strip.size; ++x) to[x] += read[x] > level ? 1 : 0;
    }
  }

 private:
  const Field& values_;
  std::span<const double> levels_;
  std::vector<float> float_levels_;
};

}  // namespace

bool is_gray(const Image& image) {
  std::vector<double> first(image.grid().width());
  std::vector<double> other(first.size());
  for (Index row = 0; row < image.grid().rows() && image.colors() > 1; ++row) {
    image.read_row(row, 0, first.data());
    for (int c = 1; c < image.colors(); ++c) {
      image.read_row(row, c, other.data());
      if (other != first) return false;
    }
  }
  return true;
}

void require_finite_values(const Field& values, const Mask* mask, Context& context) {
  if (!is_floating(values.data().dtype())) return;
  features::require_finite(Planes<float>(values, context), mask, context);
}

Labels classes_of(const Field& values, std::span<const double> levels, const Mask* mask,
                  Context& context) {
  const Classifier classifier(values, levels);
  const auto outside = static_cast<std::int32_t>(levels.size() + 1);
  Labels labels(values.grid(), context);
  for_strips(values.grid(), context, [&](Strip strip) {
    classifier.classify(strip, strip.of(labels));
    if (mask != nullptr) label_outside(*mask, strip, outside, strip.of(labels));
  });
  return labels;
}

Mask above(const Field& values, double level, const Mask* mask, Context& context) {
  const Classifier classifier(values, {&level, 1});
  Mask higher(values.grid(), context);
  for_strips(values.grid(), context, [&](Strip strip) {
    StripBuffer<std::int32_t> classes;
    classifier.classify(strip, classes.data());
    auto* to = reinterpret_cast<std::uint8_t*>(strip.of(higher));
    std::copy_n(classes.begin(), strip.size, to);
    if (mask == nullptr) return;
    const auto* set = reinterpret_cast<const std::uint8_t*>(strip.of(*mask));
    for (Index x = 0; x < strip.size; ++x) to[x] &= set[x];
  });
  return higher;
}

}  // namespace kerf::clustering
#endif
