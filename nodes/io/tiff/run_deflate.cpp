#include "nodes/io/tiff/run_deflate.h"

#include <algorithm>
#include <bit>

namespace kerf::io {
namespace {

class RunStream {
 public:
  RunStream() { put_bits(0b011, 3); }  // The last block, in the fixed code.

  Index size() const { return std::ssize(bytes_); }

  void put_run(std::uint8_t byte, Index length) {
    add_to_sum(byte, length);
    put_symbol(byte);
    for (--length; length >= shortest_copy; length -= std::min(length, longest_copy)) {
      put_copy(static_cast<unsigned>(std::min(length, longest_copy)));
    }
    for (; length > 0; --length) put_symbol(byte);
  }

  std::string finish() {
    put_symbol(end_of_block);
    put_bits(0, (8 - count_) % 8);
    for (const std::uint64_t part : {sum_of_sums_ >> 8, sum_of_sums_, sum_ >> 8, sum_}) {
      bytes_ += static_cast<char>(part);
    }
    return std::move(bytes_);
  }

 private:
  static constexpr Index shortest_copy = 3;
  static constexpr Index longest_copy = 258;
  static constexpr unsigned end_of_block = 256;

  struct Code {
    unsigned bits;  // In the order of the stream, which has a code's highest bit first.
    int count;
  };
  static constexpr auto codes = [] {
    std::array<Code, 286> all{};
    for (unsigned symbol = 0; symbol < all.size(); ++symbol) {
      const Code code = symbol < 144   ? Code{symbol + 0x30, 8}
                        : symbol < 256 ? Code{symbol - 144 + 0x190, 9}
                        : symbol < 280 ? Code{symbol - 256, 7}
                                       : Code{symbol - 280 + 0xC0, 8};
      all[symbol].count = code.count;
      for (int bit = 0; bit < code.count; ++bit) {
        all[symbol].bits = all[symbol].bits << 1 | (code.bits >> bit & 1);
      }
    }
    return all;
  }();

  void put_bits(unsigned bits, int count) {
    held_ |= bits << count_;
    for (count_ += count; count_ >= 8; count_ -= 8, held_ >>= 8) bytes_ += static_cast<char>(held_);
  }

  void put_symbol(unsigned symbol) { put_bits(codes[symbol].bits, codes[symbol].count); }

  // A symbol has the highest three bits of the length less 3, and the others follow it.
  void put_copy(unsigned length) {
    const unsigned above = length - shortest_copy;
    const int extra =
        length == longest_copy ? 0 : std::max(static_cast<int>(std::bit_width(above)) - 3, 0);
    put_symbol(length == longest_copy ? 285 : 257 + 4 * extra + (above >> extra));
    put_bits(above & ((1U << extra) - 1), extra + 5);  // Five zeros are the distance.
  }

  // Adler-32.
  void add_to_sum(std::uint64_t byte, std::uint64_t length) {
    constexpr std::uint64_t prime = 65521;
    length %= prime;
    sum_of_sums_ = (sum_of_sums_ + length * sum_ + byte * length * (length + 1) / 2) % prime;
    sum_ = (sum_ + byte * length) % prime;
  }

  std::string bytes_ = "\x78\x01";
  unsigned held_ = 0;
  int count_ = 0;
  std::uint64_t sum_ = 1;
  std::uint64_t sum_of_sums_ = 0;
};

const std::uint8_t* end_of_run(const std::uint8_t* at, const std::uint8_t* end, std::uint8_t byte) {
  const std::uint64_t eight = byte * std::uint64_t{0x0101010101010101};
  for (; end - at >= 8 && std::memcmp(at, &eight, 8) == 0; at += 8) {
  }
  return std::find_if(at, end, [byte](std::uint8_t other) { return other != byte; });
}

}  // namespace

std::optional<std::string> deflate_runs(const Field& field, Index first_row, Index rows) {
  constexpr Index least_ratio = 32;
  const Index width = field.grid().width() * field.pixel_stride();
  RunStream stream;
  auto byte = static_cast<std::uint8_t>(*field.row_bytes(first_row));
  Index length = 0;
  for (Index y = first_row; y < first_row + rows; ++y) {
    const auto* at = reinterpret_cast<const std::uint8_t*>(field.row_bytes(y));
    for (const std::uint8_t* end = at + width; at < end;) {
      if (*at != byte) stream.put_run(std::exchange(byte, *at), std::exchange(length, 0));
      const std::uint8_t* next = end_of_run(at, end, byte);
      length += next - std::exchange(at, next);
    }
    if (stream.size() * least_ratio > rows * width) return {};
  }
  stream.put_run(byte, length);
  return stream.finish();
}

}  // namespace kerf::io
