#include "nodes/basic/npy.h"

#include <kerf/dense.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "nodes/basic/file_room.h"
#include "nodes/basic/half.h"

namespace kerf::basic {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';
// In the order of kerf_dtype.
constexpr std::array<std::string_view, 11> codes{"b1", "u1", "i1", "u2", "i2", "u4",
                                                 "i4", "u8", "i8", "f4", "f8"};

struct Header {
  DType dtype = KERF_UINT8;
  bool half = false;  // Then `dtype` is uint16.
  bool swapped = false;
  bool fortran_order = false;
  Shape shape;
};

// What follows a key of the dict. Without spaces, and with one kind of quote, little syntax is
// left.
std::string_view entry(std::string_view dict, std::string_view key, std::string_view opening,
                       char closing) {
  const std::string start = concat("'", key, "':", opening);
  const std::size_t begin = dict.find(start);
  const std::size_t end = begin == dict.npos ? begin : dict.find(closing, begin + start.size());
  if (end == dict.npos) throw Error("its header has no plain '", key, "'.");
  return dict.substr(begin + start.size(), end - begin - start.size());
}

Header parse_header(std::string dict) {
  std::erase(dict, ' ');
  std::erase(dict, 'L');  // Python 2 marks long integers so.
  std::replace(dict.begin(), dict.end(), '"', '\'');
  std::replace(dict.begin(), dict.end(), '}', ',');

  Header header;
  const std::string_view descr = entry(dict, "descr", "'", '\'');
  const std::string_view code = descr.substr(descr.empty() ? 0 : 1);
  header.half = code == "f2";
  const auto* found = std::find(codes.begin(), codes.end(), header.half ? "u2" : code);
  if (found == codes.end()) {
    throw Error("its dtype is '", descr, "', but kerf reads only bools, integers and floats.");
  }
  header.dtype = static_cast<DType>(found - codes.begin());
  header.swapped = descr[0] == (native_order == '<' ? '>' : '<');
  header.fortran_order = entry(dict, "fortran_order", "", ',') == "True";

  const std::string_view lengths = entry(dict, "shape", "(", ')');
  const char* end = lengths.data() + lengths.size();
  for (const char* at = lengths.data(); at < end;) {
    const auto [next, error] = std::from_chars(at, end, header.shape.emplace_back());
    if (error != std::errc() || (next < end && *next != ',')) {
      throw Error("its shape, (", lengths, "), is not a list of lengths.");
    }
    at = next + 1;
  }
  if (header.shape.size() > KERF_MAX_RANK) {
    throw Error("it has ", header.shape.size(), " axes, but the most is ", KERF_MAX_RANK, ".");
  }
  return header;
}

// Checks the header against the size of the source, so that nothing is allocated on its word alone.
Header read_header(const ByteSource& source) try {
  Index left = source.size;
  const auto take = [&](Index count) {
    if (count > left) throw Error("it is cut short within its header.");
    left -= count;
    std::string bytes(count, '\0');
    source.read(bytes.data(), count);
    return bytes;
  };
  if (take(std::min(left, std::ssize(magic))) != magic) throw Error("it is not a .npy file.");
  const int version = static_cast<std::uint8_t>(take(2)[0]);
  if (version < 1 || version > 3) throw Error("it has version ", version, " of the .npy format.");
  Index length = 0;
  int shift = -8;
  for (const char byte : take(version == 1 ? 2 : 4)) {
    length |= Index{static_cast<std::uint8_t>(byte)} << (shift += 8);
  }
  Header header = parse_header(take(length));

  check_empty_shape(header.shape);
  Shape with_outer = header.shape;
  with_outer.insert(with_outer.begin(), 1);
  const Index needed = dense_strides(with_outer, header.dtype)[0];
  if (needed > left) {
    throw Error("it is cut short: its header promises ", needed, " bytes, but ", left, " follow.");
  }
  return header;
} catch (const Error& error) {
  throw Error("cannot read ", source.name, ": ", error.what());
}

// Brings the elements, as the file has them, into this machine's form.
Array to_native(Array stored, const Header& header, Context& context) {
  if (!header.swapped && !header.half && header.dtype != KERF_BOOL) return stored;
  Array out = header.half ? context.allocate(KERF_FLOAT32, {stored.size()}) : stored;
  const Index size = size_of(header.dtype);
  auto* bytes = stored.data<std::uint8_t>();
  context.parallel_for(stored.size(), 1 << 16, [&](Index begin, Index end) {
    if (header.dtype == KERF_BOOL) std::copy(bytes + begin, bytes + end, out.data<bool>() + begin);
    for (Index i = begin; header.swapped && i < end; ++i) {
      std::reverse(bytes + i * size, bytes + (i + 1) * size);
    }
    for (Index i = begin; header.half && i < end; ++i) {
      out.data<float>()[i] = from_half(stored.data<std::uint16_t>()[i]);
    }
  });
  return out;
}

}  // namespace

void check_empty_shape(const Shape& shape) {
  double others = 1;
  for (const Index length : shape) others *= static_cast<double>(std::max<Index>(length, 1));
  if (others > 0x1p40 && std::ranges::count(shape, 0) > 0) {
    throw Error("it has an axis of length 0, and the others are too long to be true.");
  }
}

Array decode_npy(const ByteSource& source, Context& context) {
  const Header header = read_header(source);
  Shape stored_shape = header.shape;
  if (header.fortran_order) std::reverse(stored_shape.begin(), stored_shape.end());
  Array stored = context.allocate(header.dtype, stored_shape);
  source.read(stored.data<void>(), stored.size() * size_of(header.dtype));

  Array elements = to_native(stored, header, context);
  Shape strides = dense_strides(stored_shape, elements.dtype());
  if (header.fortran_order) std::reverse(strides.begin(), strides.end());
  return Array::view(elements.value(), elements.data<void>(), elements.dtype(), header.shape,
                     strides);
}

std::string encode_npy(const Array& array, Context& context) {
  const Index size = size_of(array.dtype());
  std::string shape = array.shape_text();
  if (array.rank() == 1) shape.insert(shape.size() - 1, ",");
  std::string dict = concat("{'descr': '", size == 1 ? '|' : native_order, codes[array.dtype()],
                            "', 'fortran_order': False, 'shape': ", shape, ", }");
  dict.append(63 - (10 + dict.size()) % 64, ' ');  // The elements start at a multiple of 64.
  dict += '\n';
  std::string bytes = concat(magic, '\1', '\0', static_cast<char>(dict.size() & 255),
                             static_cast<char>(dict.size() >> 8), dict);
  const Index start = std::ssize(bytes);
  reserve_for_file(bytes, start + array.size() * size);
  bytes.resize(start + array.size() * size);
  copy_dense(array, reinterpret_cast<std::byte*>(&bytes[start]), context);
  return bytes;
}

}  // namespace kerf::basic
