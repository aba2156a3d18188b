#include <kerf/equal.h>

#include <numeric>

#include "tests/nodes/io/files.h"

namespace kerf {
namespace {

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

}  // namespace
}  // namespace kerf
