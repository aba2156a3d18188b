// Canonical Huffman codes, as deflate has them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace kerf::io {

struct Code {
  std::uint32_t bits = 0;  // The first to be written is the lowest.
  std::uint32_t length = 0;
};

// For symbols that occur so often, of which at least two do. Where a code would be longer than
// `longest`, the counts are evened out.
std::vector<Code> huffman_codes(std::span<const std::uint32_t> counts, std::uint32_t longest);

}  // namespace kerf::io
