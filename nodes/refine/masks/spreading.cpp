#include "nodes/refine/masks/spreading.h"

#include "nodes/regions/runs.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/refine/masks/spreading.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kerf::refine::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Word = std::uint64_t;
inline constexpr hn::CappedTag<std::uint8_t, 64> pixel_tag;
inline constexpr hn::CappedTag<Word, 8> word_tag;
inline constexpr hn::CappedTag<std::uint16_t, 32> height_tag;

// A row of bits has `words` words, a multiple of 8, and is clear beyond the width.
void pack_bits(const bool* row, Index width, bool value, Index words, Word* to) {
  const auto wanted = hn::Set(pixel_tag, value ? 1 : 0);
  for (Index x = 0; x < width; x += 64) {
    Word word = 0;
    for (Index i = 0; i < 64; i += static_cast<Index>(hn::Lanes(pixel_tag))) {
      const auto pixels = hn::Load(pixel_tag, reinterpret_cast<const std::uint8_t*>(row) + x + i);
      Word bits = 0;
      hn::StoreMaskBits(pixel_tag, hn::Eq(pixels, wanted), reinterpret_cast<std::uint8_t*>(&bits));
      word |= bits << i;
    }
    to[x / 64] = width - x < 64 ? word & ((Word{1} << (width - x)) - 1) : word;
  }
  std::fill(to + (width + 63) / 64, to + words, 0);
}

void unpack_bits(const Word* from, Index width, bool value, bool* row) {
  const auto set = hn::Set(pixel_tag, value ? 1 : 0);
  const auto clear = hn::Set(pixel_tag, value ? 0 : 1);
  for (Index x = 0; x < width; x += static_cast<Index>(hn::Lanes(pixel_tag))) {
    const Word bits = from[x / 64] >> (x % 64);
    const auto which = hn::LoadMaskBits(pixel_tag, reinterpret_cast<const std::uint8_t*>(&bits));
    hn::Store(hn::IfThenElse(which, set, clear), pixel_tag,
              reinterpret_cast<std::uint8_t*>(row) + x);
  }
}

// By one pixel each way. `from` has a clear word on each side.
HWY_INLINE void widen(const Word* from, Index words, Word* to) {
  for (Index i = 0; i < words; i += static_cast<Index>(hn::Lanes(word_tag))) {
    const auto here = hn::Load(word_tag, from + i);
    const auto carried = hn::Or(hn::ShiftRight<63>(hn::LoadU(word_tag, from + i - 1)),
                                hn::ShiftLeft<63>(hn::LoadU(word_tag, from + i + 1)));
    const auto shifted = hn::Or(hn::ShiftLeft<1>(here), hn::ShiftRight<1>(here));
    hn::Store(hn::Or(hn::Or(here, carried), shifted), word_tag, to + i);
  }
}

// `lines` has room for two rows, between three clear margins of 8 words. The result is one of them.
const Word* spread_bit_row(const Word* bits, Index words, std::span<const BallRow> ball, Index row,
                           const Grid& grid, Word* lines) {
  const Index height = grid.height();
  const Index y = row % height;
  const Index z = row / height;
  Word* sum = lines + 8;
  Word* spare = sum + words + 8;
  std::fill_n(sum, words, 0);
  Index reach = ball.front().reach;
  const auto narrow_to = [&](Index wanted) HWY_ATTR {
    for (; reach > wanted; --reach, std::swap(sum, spare)) widen(sum, words, spare);
  };
  for (const BallRow& part : ball) {
    narrow_to(part.reach);
    if (y + part.y < 0 || y + part.y >= height) continue;
    if (z + part.z < 0 || z + part.z >= grid.depth()) continue;
    const Word* from = bits + (row + part.z * height + part.y) * words;
    for (Index i = 0; i < words; i += static_cast<Index>(hn::Lanes(word_tag))) {
      hn::Store(hn::Or(hn::Load(word_tag, sum + i), hn::Load(word_tag, from + i)), word_tag,
                sum + i);
    }
  }
  narrow_to(0);
  return sum;
}

// left[x] = max(left[x], heights[x + shift]) over [begin, end).
HWY_INLINE void raise_to(const std::uint16_t* heights, Index shift, Index begin, Index end,
                         std::uint16_t* left) {
  const auto count = static_cast<Index>(hn::Lanes(height_tag));
  for (Index x = begin; x < end; x += count) {
    const auto fresh = hn::IfThenElseZero(hn::FirstN(height_tag, std::min(end - x, count)),
                                          hn::LoadU(height_tag, heights + (x + shift)));
    hn::StoreU(hn::Max(fresh, hn::LoadU(height_tag, left + x)), height_tag, left + x);
  }
}

// Over the columns [low, high). `left` counts the rows that each is still covered for, and
// `heights` those that one pixel covers in the columns from -reach to reach.
void sweep_row(const regions::Runs& runs, Index row, bool value, const std::uint16_t* heights,
               Index reach, Index low, Index high, bool first, std::uint16_t* HWY_RESTRICT left,
               std::uint8_t* HWY_RESTRICT to) {
  const Index width = runs.grid().width();
  runs.in_row(row, [&](std::int32_t run, Index begin, Index end) HWY_ATTR {
    const Index from = std::max(begin, low);
    const Index stop = std::min(end, high);
    if (from >= stop) return;
    if ((runs.value(run) != regions::Runs::none) == value) {
      return void(std::fill(left + from, left + stop, heights[0]));
    }
    if (begin > 0) raise_to(heights, 1 - begin, from, std::min(stop, begin + reach), left);
    if (end < width) raise_to(heights, -end, std::max(from, end - reach), stop, left);
  });
  const std::uint8_t flip = value ? 0 : 1;
  if (first) std::fill(to + low, to + high, flip);
  for (Index x = low; x < high; ++x) {
    const std::uint16_t covered = left[x] != 0 ? 1 : 0;
    to[x] = ((to[x] ^ flip) | covered) ^ flip;
    left[x] -= covered;
  }
}

}  // namespace kerf::refine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::refine {

HWY_EXPORT(pack_bits);
HWY_EXPORT(unpack_bits);
HWY_EXPORT(spread_bit_row);
HWY_EXPORT(sweep_row);

void spread_by_bits(const Mask& from, bool value, std::vector<BallRow> ball, bool and_back,
                    Mask& to, Context& context) {
  const Grid& grid = from.grid();
  const Index words = (grid.width() + 511) / 512 * 8;
  Buffer<std::uint64_t> bits(grid.rows() * words, context);
  context.parallel_for(grid.rows(), 8 * Context::row_grain(grid), [&](Index begin, Index end) {
    for (Index row = begin; row < end; ++row) {
      HWY_DYNAMIC_DISPATCH(pack_bits)
      (from.row(row), grid.width(), value, words, &bits[row * words]);
    }
  });
  std::sort(ball.begin(), ball.end(), [](auto& a, auto& b) { return a.reach > b.reach; });
  const auto for_spread_rows = [&](const auto& take) {
    context.parallel_for(grid.rows(), 8 * Context::row_grain(grid), [&](Index begin, Index end) {
      const Buffer<std::uint64_t> lines(2 * words + 24, context);
      std::fill(lines.begin(), lines.end(), 0);
      for (Index row = begin; row < end; ++row) {
        take(row, HWY_DYNAMIC_DISPATCH(spread_bit_row)(bits.data(), words, ball, row, grid,
                                                       lines.data()));
      }
    });
  };
  if (and_back) {
    const Buffer<std::uint64_t> others(bits.size(), context);
    for_spread_rows([&, whole = grid.width() / 64](Index row, const std::uint64_t* spread) {
      std::uint64_t* other = &others[row * words];
      std::transform(spread, spread + whole, other, std::bit_not());
      std::fill(other + whole, other + words, 0);
      if (whole < words) other[whole] = ~spread[whole] & ~(~std::uint64_t{0} << grid.width() % 64);
    });
    bits = others;
  }
  for_spread_rows([&](Index row, const std::uint64_t* spread) {
    HWY_DYNAMIC_DISPATCH(unpack_bits)(spread, grid.width(), value != and_back, to.row(row));
  });
}

void spread_by_sweeps(const Mask& from, bool value, std::span<const BallRow> disc, Mask& to,
                      Context& context) {
  const Grid& grid = from.grid();
  const Index reach = disc[disc.size() / 2].reach;
  std::vector<std::uint16_t> table(2 * reach + 33);
  std::uint16_t* heights = &table[reach];
  for (const BallRow& part : disc.subspan(disc.size() / 2)) heights[part.reach] = part.y + 1;
  for (Index x = reach; x > 0; --x) {
    heights[-x] = heights[x];
    heights[x - 1] = std::max(heights[x - 1], heights[x]);
  }
  const regions::Runs runs(from, {}, context);
  // The columns are independent, so their bands may follow the thread count.
  const Index band = (grid.width() / context.threads() / 256 + 1) * 256;
  context.parallel_for(grid.width(), band, [&](Index low, Index high) {
    std::vector<std::uint16_t> left;
    for (const bool down : {true, false}) {
      left.assign(high + 32, 0);
      for (Index i = 0; i < grid.rows(); ++i) {
        if (i % 256 == 0) context.stop_if_cancelled();
        const Index row = down ? i : grid.rows() - 1 - i;
        HWY_DYNAMIC_DISPATCH(sweep_row)
        (runs, row, value, heights, reach, low, high, down, left.data(),
         reinterpret_cast<std::uint8_t*>(to.row(row)));
      }
    }
  });
}

}  // namespace kerf::refine
#endif
