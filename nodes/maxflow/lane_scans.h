// Recurrences along the lanes of a vector, in log2(lanes) steps. Compiled once for each SIMD
// target, hence Highway's kind of include guard.
#if defined(KERF_MAXFLOW_LANE_SCANS) == defined(HWY_TARGET_TOGGLE)
#ifdef KERF_MAXFLOW_LANE_SCANS
#undef KERF_MAXFLOW_LANE_SCANS
#else
#define KERF_MAXFLOW_LANE_SCANS
#endif

#include <hwy/highway.h>

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace kerf::maxflow::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Set in lane i where bit i is.
template <class Tag>
HWY_INLINE hn::Mask<Tag> lanes_of(Tag d, std::uint64_t bits) {
  static_assert(std::endian::native == std::endian::little);
  return hn::LoadMaskBits(d, reinterpret_cast<const std::uint8_t*>(&bits));
}

template <class Mask, class Vec>
HWY_INLINE Vec min_where(Mask where, Vec a, Vec b) {
  return hn::IfThenElse(where, hn::Min(a, b), a);
}

// Lane i gets lane i + by, cyclically.
template <int by, class Tag>
HWY_INLINE hn::Vec<Tag> rotate(Tag d, hn::Vec<Tag> v) {
  constexpr int lanes = hn::MaxLanes(Tag());
  const auto from = hn::And(hn::Iota(d, lanes + by), hn::Set(d, lanes - 1));
  return hn::TableLookupLanes(v, hn::IndicesFromVec(d, from));
}

// Lowers each height to that of any lane that it can reach, plus the distance. `open` has the lanes
// from which the one `by` further on can be reached.
template <int by, class Tag>
HWY_INLINE hn::Vec<Tag> relax_along(Tag d, hn::Vec<Tag> height, unsigned open) {
  constexpr unsigned distance = by < 0 ? -by : by;
  if constexpr (distance < hn::MaxLanes(Tag())) {
    height = min_where(lanes_of(d, open), height, rotate<by>(d, height) + hn::Set(d, distance));
    return relax_along<2 * by>(d, height, open & (by > 0 ? open >> distance : open << distance));
  } else {
    return height;
  }
}

// What each lane sends to the next if it also passes on what it gets, up to `most`. The arguments
// describe runs of |by| lanes, and each step joins a run to the one before it.
template <int by, class Tag>
HWY_INLINE hn::Vec<Tag> pass_along(Tag d, hn::Vec<Tag> sent, hn::Vec<Tag> most) {
  constexpr int lanes = hn::MaxLanes(Tag());
  if constexpr (by < lanes && -by < lanes) {
    const auto inside = by > 0 ? hn::Not(hn::FirstN(d, by)) : hn::FirstN(d, lanes + by);
    const auto sent_before = hn::IfThenElseZero(inside, rotate<-by>(d, sent));
    const auto most_before = hn::IfThenElseZero(inside, rotate<-by>(d, most));
    return pass_along<2 * by>(d, hn::Min(most, sent + sent_before),
                              hn::Min(most, sent + most_before));
  } else {
    return sent;
  }
}

}  // namespace kerf::maxflow::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
