// Picking lanes out of a vector: as the bits of an integer, or moved to its front.
// NOLINTNEXTLINE(readability-redundant-preprocessor): Highway includes this once per target.
#if defined(KERF_FEATURES_BITS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef KERF_FEATURES_BITS_INL_H
#undef KERF_FEATURES_BITS_INL_H
#else
#define KERF_FEATURES_BITS_INL_H
#endif

#include <bit>

#include "nodes/features/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::features::HWY_NAMESPACE {

template <class Tag>
HWY_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> which) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(tag, which, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

// Clears the lowest set bit, and returns its place.
HWY_INLINE int pop_lowest(std::uint64_t& bits) {
  return std::countr_zero(std::exchange(bits, bits & (bits - 1)));
}

inline constexpr auto places_of_bits = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (int byte = 0; byte < 256; ++byte) {
    for (int bit = 0, count = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][count++] = bit;
    }
  }
  return table;
}();

// Writes those lanes one after another, and then arbitrary ones to fill a vector. Without AVX-512,
// Compress in Highway 1.0 copies a table like the one above to the stack at every call.
template <class T, class Vector>
HWY_INLINE void store_chosen(Vector values, Lanes which, T* to) {
  const hn::Rebind<T, FloatTag> tag;
  if constexpr (hn::MaxLanes(f32) > 8) {
    hn::StoreU(hn::Compress(values, hn::RebindMask(tag, which)), tag, to);
  } else {
    const Ints places =
        hn::PromoteTo(i32, hn::LoadU(u8, places_of_bits[bits_of(f32, which)].data()));
    hn::StoreU(hn::TableLookupLanes(values, hn::IndicesFromVec(tag, places)), tag, to);
  }
}

HWY_INLINE Index count_of(Lanes which) { return static_cast<Index>(hn::CountTrue(f32, which)); }

}  // namespace kerf::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
