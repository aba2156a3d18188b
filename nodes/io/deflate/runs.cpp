#include "nodes/io/deflate/runs.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "nodes/io/deflate/huffman.h"

namespace kerf::io {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr Index shortest_copy = 3;
constexpr Index longest_copy = 258;
constexpr Index farthest_copy = 32768;
constexpr std::uint32_t end_of_block = 256;
constexpr std::uint32_t longest_code = 14;  // Four fit into a word beside seven other bits.

using Plain = std::span<const std::uint8_t>;
using Counts = std::array<std::uint32_t, 286>;  // Bytes, the end of a block, and lengths of copies.

class BitWriter {
 public:
  // `to` has room for a word beyond all that is written.
  explicit BitWriter(char* to) : to_(to) {}

  // At most 56 bits may be added between two flushes.
  void add(Code code) {
    held_ |= std::uint64_t{code.bits} << count_;
    count_ += code.length;
  }
  void flush() {
    std::memcpy(to_, &held_, sizeof held_);
    to_ += count_ / 8;
    held_ >>= count_ & 56;
    count_ %= 8;
  }
  void put(Code code) {
    add(code);
    flush();
  }
  // Fills the last byte up.
  char* end() const { return to_ + (count_ > 0 ? 1 : 0); }

 private:
  char* to_;
  std::uint64_t held_ = 0;
  std::uint32_t count_ = 0;
};

// A length or a distance: its symbol stands for its highest bits, and the others follow.
struct Number {
  std::uint32_t symbol;
  Code rest;
};

Number split(std::uint32_t number, int highest_bits) {
  const std::uint32_t rest = std::max(static_cast<int>(std::bit_width(number)) - highest_bits, 0);
  return {(rest << (highest_bits - 1)) + (number >> rest), {number & ((1U << rest) - 1), rest}};
}

Number length_number(Index length) {
  if (length == longest_copy) return {285, {}};
  const Number number = split(length - shortest_copy, 3);
  return {end_of_block + 1 + number.symbol, number.rest};
}

struct Run {
  Index begin;
  Index end;

  template <class Copy>
  void for_copies(const Copy& copy) const {
    for (Index left = end - begin, length = 0; left > 0; left -= length) {
      length = left <= longest_copy ? left : std::min(longest_copy, left - shortest_copy);
      copy(length_number(length));
    }
  }
};

// Goes a word at a time, and so misses only runs that are too short to pay. The last is empty.
std::vector<Run> find_runs(Plain plain, Index period) {
  const Index size = std::ssize(plain);
  const auto change_at = [=](Index at) {
    std::uint64_t word = 0;
    std::uint64_t before = 0;
    std::memcpy(&word, &plain[at], 8);
    std::memcpy(&before, &plain[at - period], 8);
    return word ^ before;
  };
  std::vector<Run> runs;
  for (Index at = period, done = period; at + 8 <= size && period <= farthest_copy; at += 8) {
    if (change_at(at) != 0) continue;
    const Index begin = at - (at == done ? 0 : std::countl_zero(change_at(at - 8)) / 8);
    constexpr Index stride = 256;  // For the long runs of a mask.
    while (at + stride <= size && std::memcmp(&plain[at], &plain[at - period], stride) == 0)
      at += stride;
    while (at + 8 <= size && change_at(at) == 0) at += 8;
    if (at + 8 <= size) at += std::countr_zero(change_at(at)) / 8;
    runs.push_back({begin, at});
    done = at;
    at -= 8;
  }
  runs.push_back({size, size});
  return runs;
}

Counts count_symbols(Plain plain, const std::vector<Run>& runs) {
  // In one table, each count of a common byte would wait for the last.
  std::array<Counts, 4> tables{};
  Index at = 0;
  for (const Run run : runs) {
    for (; at + 4 <= run.begin; at += 4) {
      for (int i = 0; i < 4; ++i) ++tables[i][plain[at + i]];
    }
    for (; at < run.begin; ++at) ++tables[0][plain[at]];
    run.for_copies([&](Number length) { ++tables[0][length.symbol]; });
    at = run.end;
  }
  Counts counts{};
  for (const Counts& table : tables)
    std::ranges::transform(counts, table, counts.begin(), std::plus());
  counts[end_of_block] = 1;
  return counts;
}

// The lengths of the codes, in a code of their own. The one distance has a code of one bit.
void put_header(const std::vector<Code>& codes, std::uint32_t distance_symbol, BitWriter& out) {
  std::vector<std::uint32_t> lengths(codes.size() + distance_symbol + 1);
  std::ranges::transform(codes, lengths.begin(), &Code::length);
  lengths.back() = 1;
  std::array<std::uint32_t, 19> counts{};
  for (const std::uint32_t length : lengths) ++counts[length];
  const std::vector<Code> length_codes = huffman_codes(counts, 7);

  out.put({0b100, 3});  // Not the last block, and with codes of its own.
  out.put({static_cast<std::uint32_t>(codes.size() - 257), 5});
  out.put({distance_symbol, 5});
  out.put({counts.size() - 4, 4});
  for (const int length : {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15})
    out.put({length_codes[length].length, 3});
  for (const std::uint32_t length : lengths) out.put(length_codes[length]);
}

// `out` is a copy, which the compiler can keep in registers.
char* put_symbols(Plain plain, const std::vector<Run>& runs, const Code* codes, Code distance,
                  BitWriter out) {
  Index at = 0;
  for (const Run run : runs) {
    for (; at + 4 <= run.begin; at += 4) {
      for (int i = 0; i < 4; ++i) out.add(codes[plain[at + i]]);
      out.flush();
    }
    for (; at < run.begin; ++at) out.put(codes[plain[at]]);
    run.for_copies([&](Number length) {
      out.add(codes[length.symbol]);
      out.add(length.rest);
      out.put(distance);
    });
    at = run.end;
  }
  out.put(codes[end_of_block]);
  out.put({0, 3});  // An empty stored block, which ends on a whole byte.
  return std::copy_n("\0\0\xFF\xFF", 4, out.end());
}

// OpenImageIO misreads a TIFF's strip that has grown by more than this makes it.
std::string stored_blocks(Plain plain) {
  std::string blocks;
  while (!plain.empty()) {
    const auto size = static_cast<std::uint16_t>(std::min<std::size_t>(plain.size(), 0xFFFF));
    for (const int byte : {0, +size, size >> 8, ~size, ~size >> 8})
      blocks += static_cast<char>(byte);
    blocks.append(reinterpret_cast<const char*>(plain.data()), size);
    plain = plain.subspan(size);
  }
  return blocks;
}

}  // namespace

std::string deflate_piece(Plain plain, Index period) {
  const std::vector<Run> runs = find_runs(plain, period);
  const Counts counts = count_symbols(plain, runs);
  const std::vector<Code> codes = huffman_codes(counts, longest_code);
  const Number distance = split(std::min(period, farthest_copy) - 1, 2);

  constexpr std::size_t most_header_bytes = 320;
  constexpr std::size_t most_bits_after_length = 19;
  std::size_t bits = 0;
  for (std::size_t symbol = 0; symbol < codes.size(); ++symbol) {
    bits += counts[symbol] *
            (codes[symbol].length + (symbol > end_of_block ? most_bits_after_length : 0));
  }
  std::string piece(most_header_bytes + bits / 8, '\0');
  BitWriter out(piece.data());
  put_header(codes, distance.symbol, out);
  const Code after_length{distance.rest.bits << 1, distance.rest.length + 1};
  piece.resize(put_symbols(plain, runs, codes.data(), after_length, out) - piece.data());
  return piece.size() <= plain.size() ? std::move(piece) : stored_blocks(plain);
}

std::string zlib_end(std::uint32_t sum) {
  std::string end(deflate_end);
  for (int shift = 24; shift >= 0; shift -= 8) end += static_cast<char>(sum >> shift);
  return end;
}

}  // namespace kerf::io
