#include <png.h>
#include <zlib.h>

#include "nodes/io/codecs/png_rows.h"
#include "nodes/io/deflate/runs.h"
#include "tests/nodes/io/files.h"

namespace kerf {
namespace {

using Plain = std::vector<std::uint8_t>;

// Stretches of noise between runs of any length.
Plain runs_and_noise(Index size, Index period, std::mt19937& random) {
  Plain bytes;
  for (bool is_run = false; std::ssize(bytes) < size; is_run = !is_run) {
    for (Index left = random() % (random() % 4 == 0 ? 600 : 20); left > 0; --left) {
      bytes.push_back(is_run && std::ssize(bytes) >= period ? bytes.end()[-period] : random());
    }
  }
  bytes.resize(size);
  return bytes;
}

// Returns the size of the stream.
Index expect_zlib_inflates(const Plain& plain, Index period) {
  const std::string stream = concat(io::zlib_start, io::deflate_piece(plain, period),
                                    io::zlib_end(adler32(1, plain.data(), plain.size())));
  Plain back(plain.size());
  uLongf size = back.size();
  EXPECT_EQ(
      uncompress(back.data(), &size, reinterpret_cast<const Bytef*>(stream.data()), stream.size()),
      Z_OK);
  EXPECT_TRUE(back == plain) << plain.size() << " bytes, period " << period;
  return std::ssize(stream);
}

TEST(Deflate, ZlibInflatesRunsOfAnyLengthAndPeriod) {
  std::mt19937 random(1);
  for (const Index period : {1, 2, 3, 4, 5, 8, 12, 1000, 32768, 32769}) {
    for (const Index size : {1, 2, 9, 17, 300, 70000})
      expect_zlib_inflates(runs_and_noise(size, period, random), period);
  }
  for (Index size = 1; size < 530; ++size) expect_zlib_inflates(Plain(size, 7), 1);
  EXPECT_LT(expect_zlib_inflates(Plain(100000, 7), 1), 200);
}

TEST(Deflate, NoCodeGrowsTooLong) {
  Plain plain;  // Counts that double make the deepest tree.
  for (int byte = 0; byte < 19; ++byte) plain.insert(plain.end(), 1 << byte, byte);
  std::ranges::shuffle(plain, std::mt19937(2));
  EXPECT_LT(expect_zlib_inflates(plain, 40000), 2.05 * plain.size() / 8);  // The entropy is 2 bits.
}

constexpr Index png_width = 150;
constexpr Index png_height = 40;

// By libpng, from the first IDAT on.
Plain png_chunks(const Plain& pixels, int channels, int bits, int filter) {
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  Plain file;
  const auto append = [](png_structp writer, png_bytep data, std::size_t count) {
    std::copy_n(data, count, std::back_inserter(*static_cast<Plain*>(png_get_io_ptr(writer))));
  };
  png_set_write_fn(png, &file, append, [](png_structp) {});
  png_set_IHDR(png, info, png_width, png_height, bits, std::array{0, 4, 2, 6}[channels - 1], 0, 0,
               0);
  png_set_filter(png, 0, filter);
  png_set_compression_buffer_size(png, 100);
  png_write_info(png, info);
  png_set_swap(png);
  file.clear();
  for (Index y = 0; y < png_height; ++y)
    png_write_row(png, &pixels[y * pixels.size() / png_height]);
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

TEST_F(Files, UndoesEveryFilterOfLibpng) {
  std::mt19937 random(3);
  for (const int filter :
       {PNG_FILTER_NONE, PNG_FILTER_SUB, PNG_FILTER_UP, PNG_FILTER_AVG, PNG_FILTER_PAETH}) {
    for (int kind = 0; kind < 8; ++kind) {
      const int channels = 1 + kind / 2;
      const DType dtype = kind % 2 == 0 ? KERF_UINT8 : KERF_UINT16;
      const Index pixel = channels * size_of(dtype);
      const Plain pixels = runs_and_noise(png_width * png_height * pixel, pixel, random);
      Plain chunks = png_chunks(pixels, channels, 8 * size_of(dtype), filter);
      const auto read =
          io::inflate_png_rows(chunks, dtype, {png_height, png_width, channels}, context);
      EXPECT_TRUE(read && std::memcmp(read->bytes(), pixels.data(), pixels.size()) == 0)
          << "filter " << filter << ", kind " << kind;
    }
  }
}

TEST_F(Files, APngWithAWrongByteIsDamaged) {
  std::string png = encoded(noise<std::uint8_t>(3), "a.png");
  ++png[png.size() / 2];
  EXPECT_ERROR(read<Image>(folder.save("a.png", png)), "damaged");
}

TEST_F(Files, OthersReadPicturesOfSeveralPieces) {
  for (const Image& image :
       {noise<std::uint8_t>(3, false, 9000), noise<std::uint16_t>(3, false, 5000)}) {
    for (const char* name : {"a.png", "a.tif"}) {
      const auto file = OIIO::ImageInput::open(written(image, name));
      std::vector<std::byte> back(file->spec().image_bytes());
      ASSERT_TRUE(file->read_image(0, 0, 0, 3, file->spec().format, back.data())) << name;
      EXPECT_EQ(std::memcmp(back.data(), image.data().bytes(), back.size()), 0) << name;
    }
  }
}

}  // namespace
}  // namespace kerf
