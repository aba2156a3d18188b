#include "nodes/select/tools/color_range.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/select/tools/color_range.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kerf::select::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// The end of an interval as a T, moved towards `inside` if no T equals it.
template <class T>
T inner_end(double end, double inside) {
  if constexpr (std::is_integral_v<T>) {
    end = end < inside ? std::ceil(end) : std::floor(end);
    return static_cast<T>(std::clamp<double>(end, 0, std::numeric_limits<T>::max()));
  } else {
    const auto near = static_cast<T>(end);
    const bool outside = end < inside ? near < end : near > end;
    return outside ? std::nextafter(near, static_cast<T>(inside)) : near;
  }
}

// Clears the bits of the pixels that fail. A pixel is `Channels` samples side by side.
template <class T, int Channels>
void match_words(const std::byte* first, Index words, const Interval* intervals, Word* bits) {
  constexpr double inf = std::numeric_limits<double>::infinity();
  const hn::CappedTag<T, 64> d;
  using Samples = decltype(hn::Zero(d));
  std::array<Samples, Channels> low;
  std::array<Samples, Channels> high;
  for (int c = 0; c < Channels; ++c) {
    low[c] = hn::Set(d, inner_end<T>(intervals[c].low, inf));
    high[c] = hn::Set(d, inner_end<T>(intervals[c].high, -inf));
  }
  const T* from = reinterpret_cast<const T*>(first);
  for (Index word = 0; word < words; ++word) {
    Word passed = 0;
    for (std::size_t x = 0; x < 64; x += hn::Lanes(d), from += Channels * hn::Lanes(d)) {
      std::array<Samples, 4> in;
      if constexpr (Channels == 1) in[0] = hn::LoadU(d, from);
      if constexpr (Channels == 3) hn::LoadInterleaved3(d, from, in[0], in[1], in[2]);
      if constexpr (Channels == 4) hn::LoadInterleaved4(d, from, in[0], in[1], in[2], in[3]);
      auto inside = hn::Eq(hn::Min(hn::Max(in[0], low[0]), high[0]), in[0]);
      for (int c = 1; c < Channels; ++c) {
        inside = hn::And(inside, hn::Eq(hn::Min(hn::Max(in[c], low[c]), high[c]), in[c]));
      }
      Word part = 0;
      hn::StoreMaskBits(d, inside, reinterpret_cast<std::uint8_t*>(&part));
      passed |= part << x;
    }
    bits[word] &= passed;
  }
}

template <class T>
Index match_typed(const Image& image, Index row, const Interval* intervals, Word* bits) {
  const Index words = image.grid().width() / 64;  // An image's rows have no padding to read into.
  const std::byte* first = image.row_bytes(row);
  if (image.pixel_stride() == sizeof(T)) {
    for (int c = 0; c < image.channels(); ++c) {
      match_words<T, 1>(first + c * image.channel_stride(), words, intervals + c, bits);
    }
  } else if (image.is_interleaved() && image.channels() == 3) {
    match_words<T, 3>(first, words, intervals, bits);
  } else if (image.is_interleaved() && image.channels() == 4) {
    match_words<T, 4>(first, words, intervals, bits);
  } else {
    return 0;
  }
  return words;
}

// Returns how many words it has dealt with: none, unless dtype and layout are common ones.
Index match_vectors(const Image& image, Index row, const Interval* intervals, Word* bits) {
  switch (image.data().dtype()) {
    case KERF_UINT8: return match_typed<std::uint8_t>(image, row, intervals, bits);
    case KERF_UINT16: return match_typed<std::uint16_t>(image, row, intervals, bits);
    case KERF_FLOAT32: return match_typed<float>(image, row, intervals, bits);
    default: return 0;
  }
}

void unpack_words(const Word* bits, Index width, bool* row) {
  const hn::CappedTag<std::uint8_t, 64> d;
  for (Index x = 0; x < width; x += static_cast<Index>(hn::Lanes(d))) {
    const Word part = bits[x / 64] >> x % 64;
    const auto set = hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&part));
    hn::Store(hn::IfThenElseZero(set, hn::Set(d, 1)), d, reinterpret_cast<std::uint8_t*>(row + x));
  }
}

}  // namespace kerf::select::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::select {

HWY_EXPORT(match_vectors);
HWY_EXPORT(unpack_words);

void match_row(const Image& image, Index row, std::span<const Interval> intervals, Word* bits) {
  const Index width = image.grid().width();
  std::fill_n(bits, (width + 63) / 64, ~Word{0});
  const Index done = HWY_DYNAMIC_DISPATCH(match_vectors)(image, row, intervals.data(), bits);
  std::array<double, 64> samples;
  for (Index x = 64 * done; x < width; x += 64) {
    const Index count = std::min<Index>(64, width - x);
    for (int c = 0; c < image.channels(); ++c) {
      image.read_part(row, x, count, c, samples.data());
      const auto [low, high] = intervals[c];
      Word passed = 0;
      for (Index i = 0; i < count; ++i) {
        passed |= (Word{samples[i] >= low} & Word{samples[i] <= high}) << i;
      }
      bits[x / 64] &= passed;
    }
  }
}

void unpack_row(const Word* bits, Index width, bool* row) {
  HWY_DYNAMIC_DISPATCH(unpack_words)(bits, width, row);
}

}  // namespace kerf::select
#endif
