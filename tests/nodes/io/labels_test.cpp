#include <png.h>
#include <tiffio.h>

#include "tests/nodes/io/files.h"

namespace kerf {
namespace {

// One row of pixels in one byte. With 0 bits, the file does not say how many.
std::string tiny_tiff(const ScratchFolder& folder, int bits, int photometric, std::uint8_t byte) {
  std::string path = folder / "tiny.tif";
  TIFF* file = TIFFOpen(path.c_str(), "w");
  TIFFSetField(file, TIFFTAG_IMAGEWIDTH, 3);
  TIFFSetField(file, TIFFTAG_IMAGELENGTH, 1);
  TIFFSetField(file, TIFFTAG_PHOTOMETRIC, photometric);
  if (bits > 0) TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, bits);
  std::array<std::uint16_t, 4> ramp{900, 0, 50000, 30000};
  if (photometric == PHOTOMETRIC_PALETTE) {
    TIFFSetField(file, TIFFTAG_COLORMAP, ramp.data(), ramp.data(), ramp.data());
  }
  TIFFWriteScanline(file, &byte, 0);
  TIFFClose(file);
  return path;
}

TEST_F(Files, ReadsMasksAsOtherToolsSaveThem) {
  const Numbers is_mask{0, 1, 1};
  EXPECT_EQ(numbers<Mask>(row_png(1, {0, 1, 1})), is_mask);
  EXPECT_EQ(numbers<Mask>(row_png(1, {127, 128, 255})), is_mask);
  EXPECT_EQ(numbers<Mask>(row_png(3, {0, 0, 0, 0, 90, 0, 0, 90, 0})), is_mask);
  EXPECT_EQ(numbers<Mask>(row_png(4, {9, 9, 9, 0, 0, 0, 0, 200, 0, 0, 0, 255})), is_mask);
  EXPECT_EQ(numbers<Mask>(row_png(4, {0, 0, 0, 255, 9, 9, 9, 255, 9, 9, 9, 255})), is_mask);
  EXPECT_EQ(numbers<Mask>(folder.save("a.pbm", "P1 3 1 1 0 0 ")), is_mask);  // Its 1 is black.
  EXPECT_EQ(numbers<Mask>(tiny_tiff(folder, 0, PHOTOMETRIC_MINISBLACK, 0b0110'0000)), is_mask);
  EXPECT_EQ(numbers<Mask>(tiny_tiff(folder, 0, PHOTOMETRIC_MINISWHITE, 0b1000'0000)), is_mask);
  const ImageSpec deep(3, 1, 1, TypeDesc::UINT16);
  EXPECT_EQ(numbers<Mask>(foreign<std::uint16_t>("a.png", deep, {300, 40000, 65535})), is_mask);
  const ImageSpec soft(3, 1, 1, TypeDesc::FLOAT);
  EXPECT_EQ(numbers<Mask>(foreign<float>("a.tif", soft, {0.4F, 0.6F, 0.9F})), is_mask);
  EXPECT_ERROR(read<Mask>(row_png(1, {0, 1, 2})), "is not a mask");
  EXPECT_EQ(numbers<Image>(written(Mask(labels({0, 1}), context), "a.png")), (Numbers{0, 255}));
}

TEST_F(Files, LabelsKeepTheirNumbersInTheFewestBits) {
  for (const auto& [label, dtype] :
       {std::pair{255, KERF_UINT8}, std::pair{256, KERF_UINT16},
        std::pair{(1 << 30) + 1, KERF_INT32}, std::pair{-1, KERF_INT32}}) {
    const std::string path = written(labels({0, 3, label}), "a.tif");
    EXPECT_EQ(numbers<Labels>(path), (Numbers{0, 3, 1.0 * label}));
    EXPECT_EQ(read<Image>(path).data().dtype(), dtype);
  }
}

TEST_F(Files, ReadsLabelsAsOtherToolsSaveThem) {
  png_image png{nullptr, PNG_IMAGE_VERSION, 3, 1, PNG_FORMAT_RGB_COLORMAP, 0, 4};
  const std::array<std::uint8_t, 3> indices{3, 0, 2};
  const std::array<std::uint8_t, 12> palette{9, 9, 9, 0, 0, 0, 0, 128, 0, 128, 0, 0};
  const std::string path = folder / "palette.png";
  ASSERT_TRUE(png_image_write_to_file(&png, path.c_str(), 0, indices.data(), 0, palette.data()));
  EXPECT_EQ(numbers<Labels>(path), (Numbers{3, 0, 2}));

  EXPECT_EQ(numbers<Labels>(row_png(3, {0, 255, 0, 0, 0, 0, 255, 0, 0})), (Numbers{2, 0, 1}));
  EXPECT_EQ(numbers<Labels>(row_png(4, {7, 7, 7, 255, 255, 0, 0, 0})), (Numbers{7, 0}));
  EXPECT_EQ(numbers<Labels>(tiny_tiff(folder, 2, PHOTOMETRIC_PALETTE, 0b11'00'10'00)),
            (Numbers{3, 0, 2}));
  EXPECT_EQ(numbers<Labels>(tiny_tiff(folder, 2, PHOTOMETRIC_MINISBLACK, 0b11'00'10'00)),
            (Numbers{3, 0, 2}));
  EXPECT_EQ(numbers<Labels>(folder.save("a.pgm", "P2\n# 9\n3 1 1000 3 0 999 ")),
            (Numbers{3, 0, 999}));
  EXPECT_ERROR(read<Labels>(written(noise<float>(1), "a.tif")), "whole number");
  EXPECT_ERROR(read<Labels>(written(noise<std::uint8_t>(1), "a.jpg")), "is a JPEG");
}

}  // namespace
}  // namespace kerf
