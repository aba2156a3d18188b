#include "nodes/io/codecs/bmp.h"

#include <kerf/input_file.h>

#include <algorithm>
#include <bit>

namespace kerf::io {
namespace {

// BITMAPFILEHEADER and BITMAPINFOHEADER.
struct [[gnu::packed]] BmpHeader {
  std::array<char, 2> signature;
  std::array<char, 8> size_and_reserved;
  std::uint32_t pixels_at;
  std::uint32_t info_size;
  std::int32_t width;
  std::int32_t height;  // Negative if the top row comes first.
  std::uint16_t planes;
  std::uint16_t bits;
  std::uint32_t compression;
  std::array<char, 20> resolution_and_palette;

  Index rows() const { return std::abs(Index{height}); }
  Index pitch() const { return (Index{3} * width + 3) / 4 * 4; }
};
static_assert(sizeof(BmpHeader) == 54 && std::endian::native == std::endian::little);

class BmpDecoder final : public Decoder {
 public:
  BmpDecoder(InputFile file, const BmpHeader& stored) : file_(std::move(file)), stored_(stored) {
    header.width = stored.width;
    header.height = stored.rows();
  }

  Array pixels(Context& context) override {
    Array out = allocate_pixels(KERF_UINT8, header, 3, context);
    std::vector<std::uint8_t> line(stored_.pitch());
    for (Index i = 0; i < header.height; ++i) {
      file_.read(line.data(), std::ssize(line));
      const Index y = stored_.height < 0 ? i : header.height - 1 - i;
      std::uint8_t* to = out.data<std::uint8_t>() + y * out.strides()[0];
      for (Index x = 0; x < 3 * header.width; x += 3)
        std::reverse_copy(&line[x], &line[x] + 3, to + x);
    }
    return out;
  }

 private:
  InputFile file_;
  BmpHeader stored_;
};

}  // namespace

std::unique_ptr<Decoder> open_plain_bmp(const std::string& path) {
  InputFile file(path);
  BmpHeader stored{};
  const Index rest = file.size() - Index{sizeof stored};
  if (rest <= 0) return nullptr;
  file.read(&stored, sizeof stored);
  const bool is_plain = stored.signature == std::array{'B', 'M'} && stored.info_size == 40 &&
                        stored.pixels_at == sizeof stored && stored.bits == 24 &&
                        stored.compression == 0 && stored.width > 0 && stored.height != 0;
  if (!is_plain || rest / stored.pitch() < stored.rows()) return nullptr;
  return std::make_unique<BmpDecoder>(std::move(file), stored);
}

}  // namespace kerf::io
