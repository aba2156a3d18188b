// Deflate (RFC 1951) whose only matches are runs, with a Huffman code fitted to each piece. That is
// nearly all that there is to gain from masks, labels and the differences in a photograph, and it
// needs no search. Pieces know nothing of each other, so they can be made in parallel.
#pragma once

#include <kerf/value.h>

#include <span>

namespace kerf::io {

// A piece of this many bytes stays in the cache, and its code is a small part of it.
constexpr Index piece_size = 256 << 10;

// A stream is any number of pieces, and then this.
constexpr std::string_view deflate_end{"\3\0", 2};
// It begins a stream of RFC 1950, which ends with zlib_end().
constexpr std::string_view zlib_start = "\x78\x01";

// `plain` is not empty. A run is bytes that equal those `period` before them.
std::string deflate_piece(std::span<const std::uint8_t> plain, Index period);

// `sum` is the Adler-32 of all the plain bytes.
std::string zlib_end(std::uint32_t sum);

}  // namespace kerf::io
