#include <OpenImageIO/imageio.h>
#include <gtest/gtest.h>
#include <kerf/equal.h>
#include <kerf/testing.h>
#include <png.h>
#include <tiffio.h>

#include <numeric>
#include <random>

#include "tests/nodes/expect_error.h"
#include "tests/nodes/scratch_folder.h"

namespace kerf {
namespace {

using OIIO::ImageSpec;
using OIIO::TypeDesc;
using Numbers = std::vector<double>;

class Files : public testing::Test {
 protected:
  // A file that kerf had no hand in.
  template <class T>
  std::string foreign(const std::string& name, const ImageSpec& spec, const std::vector<T>& pixels,
                      int pages = 1) {
    std::string path = folder / name;
    const auto file = OIIO::ImageOutput::create(path);
    for (int page = 0; page < pages; ++page) {
      using Mode = OIIO::ImageOutput::OpenMode;
      EXPECT_TRUE(file->open(path, spec, page == 0 ? Mode::Create : Mode::AppendSubimage));
      EXPECT_TRUE(file->write_image(OIIO::BaseTypeFromC<T>::value, pixels.data()));
    }
    return path;
  }
  std::string row_png(int channels, const std::vector<std::uint8_t>& pixels) {
    ImageSpec spec(static_cast<int>(pixels.size()) / channels, 1, channels, TypeDesc::UINT8);
    spec.attribute("oiio:UnassociatedAlpha", 1);
    return foreign("row.png", spec, pixels);
  }

  template <class T>
  T read(const std::string& path) {
    return context.run(concat("read_", T::type.name), {{"path", path}})
        .template get<T>(T::type.name);
  }
  template <class T>
  std::vector<double> numbers(const std::string& path) {
    return read<T>(path).data().template to_vector<double>();
  }
  template <class T>
  std::string encoded(const T& value, const std::string& name) {
    const auto outputs =
        context.run(concat("write_", T::type.name), {{T::type.name, value}, {"path", name}});
    return std::string(outputs.record["bytes"].text());
  }
  template <class T>
  std::string written(const T& value, const std::string& name) {
    return folder.save(name, encoded(value, name));
  }

  template <class T>
  Image noise(int channels, bool alpha = false, Index width = 37) {
    std::mt19937 random(channels);
    std::vector<T> pixels(width * 23 * channels);
    for (T& value : pixels) {
      value = std::is_integral_v<T> ? static_cast<T>(random()) : static_cast<T>(random() % 99) / 98;
    }
    const Shape shape = channels == 1 ? Shape{23, width} : Shape{23, width, channels};
    return Image(Field(Grid::picture(width, 23), Array::of(pixels, shape)), alpha);
  }
  Labels labels(const std::vector<std::int32_t>& row) {
    return {context.planes<std::int32_t>({row}), context};
  }

  // One row of pixels in one byte. With 0 bits, the file does not say how many.
  std::string tiny_tiff(int bits, int photometric, std::uint8_t byte) {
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

  ScratchFolder folder;
  TestContext context{2};
};

TEST_F(Files, ImagesComeBackExactly) {
  for (const char* name : {"a.png", "a.TIF"}) {
    for (int channels = 1; channels <= 4; ++channels) {
      SCOPED_TRACE(concat(name, " with ", channels));
      for (const Image& image : {noise<std::uint8_t>(channels, channels % 2 == 0),
                                 noise<std::uint16_t>(channels, channels % 2 == 0)}) {
        EXPECT_TRUE(same_contents(read<Image>(written(image, name)).value(), image.value()));
      }
    }
  }
  const std::vector<std::pair<const char*, Image>> others{{"a.tif", noise<float>(4, true)},
                                                          {"a.tif", noise<std::int16_t>(1)},
                                                          {"a.tif", noise<std::uint8_t>(4)},
                                                          {"a.tif", noise<float>(6)},
                                                          {"a.tif", noise<float>(2)},
                                                          {"a.tif", noise<double>(1)},
                                                          {"a.exr", noise<float>(1)},
                                                          {"a.exr", noise<float>(3)},
                                                          {"a.exr", noise<float>(12)},
                                                          {"a.exr", noise<float>(2)},
                                                          {"a.bmp", noise<std::uint8_t>(1)},
                                                          {"a.bmp", noise<std::uint8_t>(3)},
                                                          {"a.tga", noise<std::uint8_t>(4, true)},
                                                          {"a.tga", noise<std::uint8_t>(1)},
                                                          {"a.pgm", noise<std::uint8_t>(1)},
                                                          {"a.ppm", noise<std::uint8_t>(3)}};
  for (const auto& [name, image] : others) {
    EXPECT_TRUE(same_contents(read<Image>(written(image, name)).value(), image.value()))
        << name << " with " << image.channels();
  }
}

TEST_F(Files, LossyFormatsComeBackNearly) {
  for (const char* name : {"a.jpg", "a.webp"}) {
    const Image color = read<Image>(row_png(3, {200, 100, 50}));
    const Numbers back = numbers<Image>(written(color, name));
    for (int c = 0; c < 3; ++c) EXPECT_NEAR(back.at(c), 200 >> c, 3) << name;
  }
}

TEST_F(Files, AppliesEveryExifOrientation) {
  // From the EXIF standard's table of where the stored first row and first column belong.
  const std::vector<std::vector<double>> shown{
      {1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1}, {4, 5, 6, 1, 2, 3},
      {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3}, {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    ImageSpec spec(3, 2, 1, TypeDesc::UINT8);
    spec.attribute("Orientation", orientation);
    const std::string path = foreign<std::uint8_t>("a.tif", spec, {1, 2, 3, 4, 5, 6});
    EXPECT_EQ(numbers<Image>(path), shown[orientation - 1]) << orientation;
    EXPECT_EQ(read<Image>(path).grid().width(), orientation < 5 ? 3 : 2);

    const Numbers jpeg =
        numbers<Image>(foreign<std::uint8_t>("a.jpg", spec, {40, 80, 120, 160, 200, 240}));
    for (int i = 0; i < 6; ++i) EXPECT_NEAR(jpeg.at(i), 40 * shown[orientation - 1][i], 10);
  }
}

TEST_F(Files, AlphaIsStraightWhateverTheFileStores) {
  EXPECT_EQ(numbers<Image>(row_png(4, {200, 100, 50, 51})), (Numbers{200, 100, 50, 51}));
  EXPECT_EQ(
      numbers<Image>(foreign<std::uint8_t>("a.tif", {1, 1, 4, TypeDesc::UINT8}, {40, 20, 10, 51})),
      (Numbers{200, 100, 50, 51}));
  const Image exr =
      read<Image>(foreign<float>("a.exr", {1, 1, 4, TypeDesc::HALF}, {0.5, 0.25, 0, 0.5}));
  EXPECT_EQ(exr.data().dtype(), KERF_FLOAT32);
  EXPECT_EQ(exr.data().to_vector<double>(), (Numbers{1, 0.5, 0, 0.5}));
  EXPECT_EQ(numbers<Image>(written(exr, "b.exr")), (Numbers{1, 0.5, 0, 0.5}));
}

TEST_F(Files, NamesTheFileAndWhatIsWrongWithIt) {
  EXPECT_ERROR(read<Image>(folder / "no.png"), "no.png: No such file");
  EXPECT_ERROR(read<Image>(folder.path), "is a folder");
  EXPECT_ERROR(read<Image>(folder.save("a.png", "")), "a.png is empty");
  EXPECT_ERROR(read<Image>(folder.save("a.jpg", "Dear diary,")), "a.jpg is not an image");
  for (const char* name : {"a.jpg", "a.png", "a.tif", "a.exr", "a.bmp", "a.ppm", "a.webp"}) {
    const std::string whole = encoded(noise<std::uint8_t>(3, false, 300), name);
    EXPECT_ERROR(read<Image>(folder.save(name, whole.substr(0, whole.size() * 2 / 3))), "damaged")
        << name;
  }
}

TEST_F(Files, AWarningAboutAJpegsHeaderNeitherStopsItNorHidesItsEnd) {
  std::string jpeg = encoded(noise<std::uint8_t>(3), "a.jpg");
  const Numbers pixels = numbers<Image>(folder.save("a.jpg", jpeg));
  jpeg.insert(jpeg.find("\xFF\xDB"), "stray");
  EXPECT_EQ(numbers<Image>(folder.save("a.jpg", jpeg)), pixels);
  EXPECT_ERROR(read<Image>(folder.save("a.jpg", jpeg.substr(0, jpeg.size() - 200))), "cut short");
}

TEST_F(Files, ChecksTheSizeBeforeDecoding) {
  EXPECT_ERROR(read<Image>(folder.save("a.pgm", "P5 30000 30000 255 x")),
               "30000x30000, which is over the limit");
}

TEST_F(Files, OpensAFileWhoseExtensionLies) {
  const Image image = noise<std::uint8_t>(3);
  for (const char* name : {"a.jpg", "a.tif", "a.dat", "a"}) {
    const std::string path = folder.save(name, encoded(image, "a.png"));
    EXPECT_TRUE(same_contents(read<Image>(path).value(), image.value())) << name;
  }
}

TEST_F(Files, StartsNoThreads) {
  for (const char* name : {"a.exr", "a.tif", "a.png"}) read<Image>(written(noise<float>(3), name));
  EXPECT_EQ(OIIO::get_int_attribute("threads"), 1);
  EXPECT_EQ(OIIO::get_int_attribute("exr_threads"), -1);
}

TEST_F(Files, SeesAFileChange) {
  EXPECT_EQ(numbers<Image>(row_png(1, {1})), (Numbers{1}));
  EXPECT_EQ(numbers<Image>(row_png(1, {2})), (Numbers{2}));
}

TEST_F(Files, WritesNoDate) {
  for (const char* name : {"a.png", "a.jpg", "a.tif", "a.exr", "a.tga"}) {
    const auto file = OIIO::ImageInput::open(written(noise<std::uint8_t>(3), name));
    EXPECT_EQ(file->spec().get_string_attribute("DateTime"), "") << name;
  }
}

TEST_F(Files, KeepsAProfileThatFitsAndNothingElse) {
  const auto profile_for = [](const char* space) {  // A header and an empty table of tags.
    std::string profile(132, '\0');
    profile[3] = static_cast<char>(132);
    profile[8] = 2;
    profile.replace(12, 12, concat("mntr", space, "XYZ ")).replace(36, 4, "acsp");
    profile.replace(68, 12, {"\0\0\xF6\xD6\0\1\0\0\0\0\xD3\x2D", 12});  // D50.
    std::iota(&profile[84], &profile[128], 'A');  // libpng refuses one that compresses too well.
    return profile;
  };
  const auto photo_with = [&](const std::string& profile) {
    ImageSpec spec(1, 1, 3, TypeDesc::UINT8);
    spec.attribute("ICCProfile", {TypeDesc::UINT8, 132}, profile.data());
    spec.attribute("Make", "Secret");
    return read<Image>(foreign<std::uint8_t>("in.jpg", spec, {1, 2, 3}));
  };
  const auto profile_in = [&](const std::string& path) {
    const Value profile = read<Image>(path).grid().file().find("icc_profile");
    return profile ? std::string(profile.text()) : "";
  };
  const Image photo = photo_with(profile_for("RGB "));
  for (const char* name : {"a.png", "a.jpg", "a.tif"}) {
    EXPECT_EQ(profile_in(written(photo, name)), profile_for("RGB ")) << name;
    EXPECT_EQ(encoded(photo, name).find("Secret"), std::string::npos);
  }
  EXPECT_EQ(profile_in(written(photo_with(profile_for("CMYK")), "a.tif")), "");
}

TEST_F(Files, ScalesWhatTheFormatCannotHoldAsItIs) {
  const Image floats(context.planes<float>({{0, 0.25, 1}}));
  EXPECT_EQ(numbers<Image>(written(floats, "a.png")), (Numbers{0, 16384, 65535}));
  const Image features(Features(context.planes<float>({{0, 63.75, 255}}), context));
  EXPECT_EQ(numbers<Image>(written(features, "a.png")), (Numbers{0, 64, 255}));
  EXPECT_EQ(numbers<Image>(written(features, "a.exr")), (Numbers{0, 0.25, 1}));
  EXPECT_EQ(numbers<Image>(written(features, "a.tif")), (Numbers{0, 63.75, 255}));
  const Image twelve_bits(context.planes<std::uint16_t>({{0, 1024, 4095}}));
  EXPECT_EQ(numbers<Image>(written(twelve_bits, "a.bmp")), (Numbers{0, 64, 255}));
}

TEST_F(Files, RefusesToLoseAnything) {
  EXPECT_ERROR(encoded(noise<std::uint8_t>(4, true), "a.jpg"), "lose the image's alpha");
  EXPECT_ERROR(encoded(noise<std::uint8_t>(4), "a.png"), "cannot hold 4 channels");
  for (const float beyond : {-0.1F, 1.1F, std::nanf("")}) {
    EXPECT_ERROR(encoded(Image(context.planes<float>({{0, beyond}})), "a.png"),
                 "only black to white");
  }
  EXPECT_ERROR(encoded(labels({1}), "a.jpg"), "would change the labels");
  EXPECT_ERROR(encoded(labels({70000}), "a.png"), "would change the labels");
  EXPECT_ERROR(encoded(labels({1}), "a.pgn"), "a.pgn: its extension must be");
  EXPECT_ERROR(encoded(Labels(Grid::volume(1, 1, 2), context), "a.png"), ".npy");
}

TEST_F(Files, ReadsMasksAsOtherToolsSaveThem) {
  const Numbers is_mask{0, 1, 1};
  EXPECT_EQ(numbers<Mask>(row_png(1, {0, 1, 1})), is_mask);
  EXPECT_EQ(numbers<Mask>(row_png(1, {127, 128, 255})), is_mask);
  EXPECT_EQ(numbers<Mask>(row_png(3, {0, 0, 0, 0, 90, 0, 0, 90, 0})), is_mask);
  EXPECT_EQ(numbers<Mask>(row_png(4, {9, 9, 9, 0, 0, 0, 0, 200, 0, 0, 0, 255})), is_mask);
  EXPECT_EQ(numbers<Mask>(row_png(4, {0, 0, 0, 255, 9, 9, 9, 255, 9, 9, 9, 255})), is_mask);
  EXPECT_EQ(numbers<Mask>(folder.save("a.pbm", "P1 3 1 1 0 0 ")), is_mask);  // Its 1 is black.
  EXPECT_EQ(numbers<Mask>(tiny_tiff(0, PHOTOMETRIC_MINISBLACK, 0b0110'0000)), is_mask);
  EXPECT_EQ(numbers<Mask>(tiny_tiff(0, PHOTOMETRIC_MINISWHITE, 0b1000'0000)), is_mask);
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
  EXPECT_EQ(numbers<Labels>(tiny_tiff(2, PHOTOMETRIC_PALETTE, 0b11'00'10'00)), (Numbers{3, 0, 2}));
  EXPECT_EQ(numbers<Labels>(tiny_tiff(2, PHOTOMETRIC_MINISBLACK, 0b11'00'10'00)),
            (Numbers{3, 0, 2}));
  EXPECT_EQ(numbers<Labels>(folder.save("a.pgm", "P2\n# 9\n3 1 1000 3 0 999 ")),
            (Numbers{3, 0, 999}));
  EXPECT_ERROR(read<Labels>(written(noise<float>(1), "a.tif")), "whole number");
  EXPECT_ERROR(read<Labels>(written(noise<std::uint8_t>(1), "a.jpg")), "is a JPEG");
}

}  // namespace
}  // namespace kerf
