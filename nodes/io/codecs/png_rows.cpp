#include "nodes/io/codecs/png_rows.h"

#include <libdeflate.h>
#include <png.h>
#include <zlib.h>

#include <algorithm>

#include "nodes/io/deflate/runs.h"

namespace kerf::io {
namespace {

// PNG has the high byte first.
void swap_byte_pairs(std::uint8_t* bytes, Index size) {
  for (Index i = 0; i < size; i += 2) std::swap(bytes[i], bytes[i + 1]);
}

// Moves the data of the IDAT chunks together, and gives their size. 0 if one is damaged.
Index join_chunks(std::span<std::uint8_t> chunks) {
  constexpr Index frame = 12;  // A length and a name before the data, and a sum after it.
  Index joined = 0;
  for (Index at = 0; at + frame <= std::ssize(chunks);) {
    const std::uint8_t* name = &chunks[at + 4];
    if (std::memcmp(name, "IDAT", 4) != 0) break;
    const Index size = png_get_uint_32(name - 4);
    at += frame + size;
    if (at > std::ssize(chunks)) return 0;
    if (libdeflate_crc32(0, name, 4 + size) != png_get_uint_32(name + 4 + size)) return 0;
    std::memmove(&chunks[joined], name + 4, size);
    joined += size;
  }
  return joined;
}

// Without a branch, which a photograph would defeat.
int pick(bool first, int a, int b) { return b ^ ((a ^ b) & -int{first}); }

// Of the left, upper and upper left byte, the one nearest to left + above - corner.
int paeth(int left, int above, int corner) {
  const int low = std::min(left, above);
  const int high = left ^ above ^ low;
  const int balance = 3 * corner - above - left;
  return pick(balance <= low, high, pick(high <= balance, low, corner));
}

// Adds `predict(left, above, corner)` to each byte. Each pixel waits for the last, but where the
// differences are 0 under a flat row, as in most of a mask, a whole block is known at once.
template <int Pixel, class Predict>
void add_predictions(std::uint8_t* row, const std::uint8_t* above, Index size, bool repeats_left,
                     const Predict& predict) {
  constexpr Index block = Index{32} * Pixel;
  static constexpr std::array<std::uint8_t, block> zeros{};
  std::array<std::uint8_t, Pixel> left{};
  std::array<std::uint8_t, Pixel> corner{};
  for (Index x = 0; x < size;) {
    const Index end = std::min(x + block, size);
    if (repeats_left && x > 0 && end == x + block &&
        std::memcmp(row + x, zeros.data(), block) == 0 &&
        std::memcmp(above + x, above + x - Pixel, block) == 0) {
      for (; x < end; x += Pixel) std::memcpy(row + x, left.data(), Pixel);
    }
    for (; x < end; x += Pixel) {
#pragma GCC unroll 8
      for (int c = 0; c < Pixel; ++c) {
        const std::uint8_t upper = above[x + c];
        row[x + c] = left[c] = row[x + c] + predict(left[c], upper, corner[c]);
        corner[c] = upper;
      }
    }
  }
}

// `rows` has each row after its filter's byte, and ends up with the pixels alone. `Pixel` is the
// bytes of one. Returns whether all the filters are known.
template <int Pixel>
bool unfilter(std::uint8_t* rows, Index height, Index size, Context& context) {
  const std::vector<std::uint8_t> zeros(size);
  for (Index y = 0; y < height; ++y) {
    context.stop_if_cancelled();
    std::uint8_t* row = rows + y * size;
    const std::uint8_t* above = y > 0 ? row - size : zeros.data();
    const std::uint8_t filter = row[y];
    std::memmove(row, row + y + 1, size);
    switch (filter) {
      case PNG_FILTER_VALUE_NONE: break;
      case PNG_FILTER_VALUE_UP: std::transform(row, row + size, above, row, std::plus()); break;
      case PNG_FILTER_VALUE_SUB:
        add_predictions<Pixel>(row, zeros.data(), size, true, [](int a, int, int) { return a; });
        break;
      case PNG_FILTER_VALUE_AVG:
        add_predictions<Pixel>(row, above, size, false,
                               [](int a, int b, int) { return (a + b) / 2; });
        break;
      case PNG_FILTER_VALUE_PAETH:
        add_predictions<Pixel>(row, above, size, true,
                               [](int a, int b, int c) { return paeth(a, b, c); });
        break;
      default: return false;
    }
  }
  return true;
}

auto unfilter_for(Index pixel) {
  switch (pixel) {
    case 1: return unfilter<1>;
    case 2: return unfilter<2>;
    case 3: return unfilter<3>;
    case 4: return unfilter<4>;
    case 6: return unfilter<6>;
    default: return unfilter<8>;
  }
}

}  // namespace

std::vector<std::string> deflate_png_rows(const Array& pixels, Context& context) {
  const Index height = pixels.shape()[0];
  const Index size = pixels.size() / height * size_of(pixels.dtype());
  const Index rows = 1 + piece_size / size;
  std::vector<std::string> pieces((height + rows - 1) / rows);
  std::vector<std::uint32_t> sums(pieces.size());
  const auto row = [&](Index y) { return reinterpret_cast<const std::uint8_t*>(pixels.run(y, 1)); };
  context.parallel_for(height, rows, [&](Index begin, Index end) {
    const Buffer<std::uint8_t> plain((end - begin) * (1 + size), context);
    std::uint8_t* to = plain.data();
    for (Index y = begin; y < end; ++y, to += size) {
      *to++ = PNG_FILTER_VALUE_UP;
      y > 0 ? std::transform(row(y), row(y) + size, row(y - 1), to, std::minus())
            : std::copy_n(row(y), size, to);
      if (pixels.dtype() == KERF_UINT16) swap_byte_pairs(to, size);
    }
    pieces[begin / rows] = deflate_piece(plain, pixels.strides()[1]);
    sums[begin / rows] = libdeflate_adler32(1, plain.data(), plain.size());
  });
  std::uint32_t sum = 1;
  for (Index y = 0; y < height; y += rows)
    sum = adler32_combine(sum, sums[y / rows], std::min(rows, height - y) * (1 + size));
  pieces.front().insert(0, zlib_start);
  pieces.back() += zlib_end(sum);
  return pieces;
}

std::optional<Array> inflate_png_rows(std::span<std::uint8_t> chunks, DType dtype,
                                      const Shape& shape, Context& context) {
  const Shape strides = dense_strides(shape, dtype);
  const Index height = shape[0];
  Array memory = context.allocate(KERF_UINT8, {height, 1 + strides[0]});
  auto* rows = memory.data<std::uint8_t>();
  const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  if (libdeflate_zlib_decompress(inflater.get(), chunks.data(), join_chunks(chunks), rows,
                                 memory.size(), nullptr) != LIBDEFLATE_SUCCESS ||
      !unfilter_for(strides[1])(rows, height, strides[0], context)) {
    return {};
  }
  if (dtype == KERF_UINT16) swap_byte_pairs(rows, height * strides[0]);
  return Array::view(memory.value(), rows, dtype, shape, strides);
}

}  // namespace kerf::io
