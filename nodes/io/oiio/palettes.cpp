#include "nodes/io/oiio/palettes.h"

#include <algorithm>

namespace kerf::io {
namespace {

// Little-endian, and 0 beyond the end.
std::size_t number_at(const std::string& contents, std::size_t at, int bytes = 1) {
  std::size_t number = 0;
  for (int i = 0; i < bytes && at + i < contents.size(); ++i) {
    number |= std::size_t{static_cast<unsigned char>(contents[at + i])} << 8 * i;
  }
  return number;
}

struct Palette {
  std::size_t at = 0;
  std::size_t entries = 0;
  std::size_t entry_bytes = 3;
  std::size_t first_index = 0;

  std::size_t end() const { return at + entries * entry_bytes; }
};

Palette bmp_palette(const std::string& contents) {
  const std::size_t header = number_at(contents, 14, 4);
  const bool is_os2 = header == 12;
  const std::size_t bits = number_at(contents, is_os2 ? 24 : 28, 2);
  const std::size_t pixels = number_at(contents, 10, 4);
  Palette palette{14 + header, 0, is_os2 ? 3U : 4U};
  if (bits > 8 || pixels < palette.at) return {};
  palette.entries = std::min((pixels - palette.at) / palette.entry_bytes, std::size_t{1} << bits);
  return palette;
}

// Entries of 15 or 16 bits cannot hold an index, so they grow, and the footer's offsets are void.
Palette targa_palette(std::string& contents) {
  const bool is_mapped = number_at(contents, 2) % 8 == 1 && number_at(contents, 16) == 8;
  Palette palette{18 + number_at(contents, 0), number_at(contents, 5, 2),
                  (number_at(contents, 7) + 7) / 8, number_at(contents, 3, 2)};
  if (!is_mapped || palette.end() > contents.size()) return {};
  if (palette.entry_bytes >= 3) return palette;
  contents.insert(palette.at, (3 - palette.entry_bytes) * palette.entries, '\0');
  contents[7] = 24;
  contents[17] = static_cast<char>(contents[17] & 0xF0);  // No bits of alpha.
  contents += '\0';
  palette.entry_bytes = 3;
  return palette;
}

// That of the first frame. No index stays transparent.
Palette gif_palette(std::string& contents) {
  const auto table_after = [&](std::size_t flags_at, std::size_t at) {
    const std::size_t flags = number_at(contents, flags_at);
    return Palette{at, (flags >> 7) * (std::size_t{2} << (flags & 7))};
  };
  const Palette global = table_after(10, 13);
  std::size_t at = global.end();
  for (; number_at(contents, at) == '!'; ++at) {
    if (number_at(contents, at + 1) == 0xF9 && at + 3 < contents.size()) contents[at + 3] = 0;
    for (at += 2; number_at(contents, at) > 0;) at += 1 + number_at(contents, at);
  }
  const Palette local = table_after(at + 9, at + 10);
  const Palette palette = local.entries > 0 ? local : global;
  for (at = palette.at; at < palette.end(); at += 3) {
    if (number_at(contents, at, 2) != number_at(contents, at + 1, 2)) return palette;
  }
  return {};
}

}  // namespace

std::optional<std::string> with_indices_as_greys(std::string contents, std::string_view format) {
  const Palette palette = format == "gif"   ? gif_palette(contents)
                          : format == "bmp" ? bmp_palette(contents)
                                            : targa_palette(contents);
  if (palette.entries == 0 || palette.end() > contents.size()) return {};
  for (std::size_t i = 0; i < palette.entries; ++i) {
    char* entry = &contents[palette.at + i * palette.entry_bytes];
    std::fill_n(entry, 3, static_cast<char>(palette.first_index + i));
    std::fill(entry + 3, entry + palette.entry_bytes, '\xFF');
  }
  return contents;
}

}  // namespace kerf::io
