// The fixture that reads and writes files through the nodes.
#pragma once

#include <OpenImageIO/imageio.h>
#include <gtest/gtest.h>
#include <kerf/testing.h>

#include <random>

#include "tests/nodes/expect_error.h"
#include "tests/nodes/scratch_folder.h"

namespace kerf {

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

  ScratchFolder folder;
  TestContext context{2};
};

}  // namespace kerf
