// What kerf itself reads of a picture's header: palettes, and the sizes that it checks before a
// library opens the file. The first line is the format of the palette, `plain` for a whole BMP, or
// else only the size counts.
#include "nodes/io/codecs/bmp.h"
#include "nodes/io/oiio/palettes.h"
#include "nodes/io/oiio/precheck.h"
#include "tests/fuzz/target.h"

namespace kerf::fuzz {
namespace {

void run_headers(std::string_view input, Context& context) {
  const std::string_view format = take_line(input);
  if (format == "plain") {
    const auto bmp = io::open_plain_bmp(scratch().save("picture", input));
    return require(!bmp || bmp->pixels(context).size() < std::ssize(input), "it holds its pixels");
  }
  if (format != "gif" && format != "bmp" && format != "targa")
    return io::check_before_opening(scratch().save("picture", input));
  const std::optional<std::string> changed = io::with_indices_as_greys(std::string(input), format);
  require(!changed || format == "targa" || changed->size() == input.size(), "nothing moves");
}

// 128 bytes, which are 0 except for these parts.
std::string header_seed(const char* format, const std::vector<std::pair<int, std::string>>& parts) {
  std::string bytes(128, '\0');
  for (const auto& [at, part] : parts) bytes.replace(at, part.size(), part);
  return concat(format, "\n", bytes);
}

Words header_seeds() {
  return {
      header_seed("gif", {{0, "GIF89a"}, {10, "\x80"}, {13, "rgbRGB!\xF9\4\1"}, {27, ","}}),
      header_seed("bmp", {{0, "BM"}, {10, "\x3E"}, {14, "\x28"}, {28, "\1"}}),
      header_seed("plain", {{0, "BM"}, {10, "6"}, {14, "("}, {18, "\3"}, {22, "\2"}, {28, "\x18"}}),
      header_seed("targa", {{1, "\1\1"}, {5, "\2"}, {7, "\x10"}, {16, "\x08"}}),
      header_seed("size", {{0, "GIF89a\4"}, {8, "\3"}}),
      header_seed("size", {{0, "DDS "}, {82, "\2"}, {88, "\x08"}, {92, "\xFF"}}),
      header_seed("size", {{4, "ftyp"}, {19, "\x14ispe"}, {31, "\4"}, {35, "\3"}}),
      header_seed("size", {{4, "jP  "}, {20, "\xFF\x4F\xFF\x51"}, {31, "\4"}, {35, "\3"}})};
}

const Target headers_target("headers", run_headers, header_seeds);

}  // namespace
}  // namespace kerf::fuzz
