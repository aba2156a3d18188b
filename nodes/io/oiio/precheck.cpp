#include "nodes/io/oiio/precheck.h"

#include <fstream>

#include "nodes/io/codec.h"

namespace kerf::io {
namespace {

// A file's first bytes, and zeros if it is shorter.
struct FileStart {
  Index little(std::size_t at, int count) const {
    Index number = 0;
    while (count > 0) number = number << 8 | static_cast<std::uint8_t>(bytes[at + --count]);
    return number;
  }
  Index big(std::size_t at) const {
    return little(at, 1) << 24 | little(at + 1, 1) << 16 | little(at + 2, 1) << 8 |
           little(at + 3, 1);
  }

  std::string bytes = std::string(65536, '\0');
};

// Each picture, tile and thumbnail has a box with its extents.
void check_heif(const std::string& path, const FileStart& start) {
  const std::string_view box("\0\0\0\x14ispe\0\0\0\0", 12);
  for (std::size_t at = 0; (at = start.bytes.find(box, at)) <= start.bytes.size() - 20; ++at) {
    require_within_limit(path, {start.big(at + 12), start.big(at + 16)});
  }
}

void check_jpeg_2000(const std::string& path, const FileStart& start) {
  const std::size_t at = start.bytes.find("\xFF\x4F\xFF\x51");
  if (at > start.bytes.size() - 24 || (at > 0 && start.bytes.substr(4, 4) != "jP  ")) return;
  require_within_limit(
      path, {start.big(at + 8) - start.big(at + 16), start.big(at + 12) - start.big(at + 20)});
}

// OpenImageIO cuts greys to 8 bits, and follows the wrong masks that some programs write for them.
void check_dds(const std::string& path, const FileStart& start) {
  const Index flags = start.little(80, 4);
  const bool is_gray = (flags & 0x20000) != 0;
  const bool has_alpha = (flags & 1) != 0;
  const bool is_usual = start.little(88, 4) == (has_alpha ? 16 : 8) &&
                        start.little(92, 4) == 0xFF &&
                        (!has_alpha || start.little(104, 4) == 0xFF00);
  if (is_gray && !is_usual) {
    throw Error(path, " is a grey DDS of 16 bits, or with unusual masks. Save it as a PNG.");
  }
}

}  // namespace

void check_before_opening(const std::string& path) {
  FileStart start;
  std::ifstream(path, std::ios::binary).read(start.bytes.data(), std::ssize(start.bytes));
  if (start.bytes.starts_with("GIF8")) {
    require_within_limit(path, {start.little(6, 2), start.little(8, 2)});
  } else if (start.bytes.starts_with("DDS ")) {
    check_dds(path, start);
  } else if (start.bytes.substr(4, 4) == "ftyp") {
    check_heif(path, start);
  } else {
    check_jpeg_2000(path, start);
  }
}

}  // namespace kerf::io
