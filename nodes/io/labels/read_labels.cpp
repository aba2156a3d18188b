#include "nodes/io/labels/read_labels.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "nodes/io/labels/painted_seeds.h"
#include "nodes/io/labels/read_mask.h"

namespace kerf::io {
namespace {

// One channel's numbers as the file stores them, and 0 where it is transparent.
Labels numbers(const ImageFile& file, const Image& image, int channel, Context& context) {
  const DType dtype = image.data().dtype();
  const double gain = image.colors() == 1 ? file.header().white / opaque(dtype) : 1;
  const bool widened = gain < 1;
  const Index width = image.grid().width();
  Labels labels(image.grid(), context);
  context.for_rows(image.grid(), [&](Index y) {
    std::int32_t* row = labels.row(y);
    if (size_of(dtype) <= 2 && !widened && !image.has_alpha()) {
      return image.read_row(y, channel, row);
    }
    std::vector<double> stored(width);
    std::vector<double> alpha(width, 1);
    image.read_row(y, channel, stored.data());
    if (image.has_alpha()) image.read_row(y, image.colors(), alpha.data());
    for (Index x = 0; x < width; ++x) {
      const double number = alpha[x] == 0 ? 0 : widened ? std::round(stored[x] * gain) : stored[x];
      row[x] = cast_element<std::int32_t>(number);
      if (row[x] != number) {
        throw Error(file.path(), " has ", number, " at ", x, ",", y,
                    ", but a label is a whole number of at most 32 bits.");
      }
    }
  });
  return labels;
}

// Gives nothing if all are grey.
std::optional<Labels> number_colors(const std::array<Labels, 3>& rgb, Context& context) {
  using Color = std::array<std::int32_t, 3>;
  using Colors = std::set<Color, std::greater<>>;
  const Grid& grid = rgb[0].grid();
  const auto color_at = [&](Index x, Index y) {
    return Color{rgb[0].at(x, y), rgb[1].at(x, y), rgb[2].at(x, y)};
  };
  const auto starts_run = [&](Index x, Index y) {
    return x == 0 || color_at(x, y) != color_at(x - 1, y);
  };
  const auto collect = [&](Index begin, Index end) {
    Colors colors;
    for (Index y = begin; y < end; ++y) {
      for (Index x = 0; x < grid.width(); ++x) {
        if (starts_run(x, y) && color_at(x, y) != Color{}) colors.insert(color_at(x, y));
      }
    }
    return std::vector<Color>(colors.begin(), colors.end());
  };
  std::vector<Color> colors = context.reduce(
      grid.rows(), Context::row_grain(grid), std::vector<Color>(), collect,
      [](auto& all, const auto& part) { all.insert(all.end(), part.begin(), part.end()); });
  std::sort(colors.begin(), colors.end(), std::greater<>());
  colors.erase(std::unique(colors.begin(), colors.end()), colors.end());
  const auto is_gray = [](const Color& c) { return c[0] == c[1] && c[1] == c[2]; };
  if (std::all_of(colors.begin(), colors.end(), is_gray)) return {};

  Labels labels(grid, context);
  context.for_rows(grid, [&](Index y) {
    std::int32_t label = 0;
    for (Index x = 0; x < grid.width(); ++x) {
      if (starts_run(x, y)) {
        const Color color = color_at(x, y);
        const auto found = std::lower_bound(colors.begin(), colors.end(), color, std::greater<>());
        label = color == Color{} ? 0 : static_cast<std::int32_t>(found - colors.begin()) + 1;
      }
      labels.at(x, y) = label;
    }
  });
  return labels;
}

}  // namespace

Labels read_labels(ImageFile& file, bool are_seeds, Context& context) {
  if (file.header().is_jpeg) {
    throw Error(file.path(), " is a JPEG, which does not keep labels exact. Save them as a PNG.");
  }
  if (const std::optional<Field> indices = file.palette_indices(context)) {
    Labels labels(*indices, context);
    // The paper under painted seeds may have any index.
    if (!are_seeds || !file.header().is_paint_format || is_mostly_zero(labels, context))
      return labels;
  }
  const Image image = file.image(context);
  const auto channel = [&](int c) { return numbers(file, image, c, context); };
  const auto with_black = [&](const Labels& labels) {
    return are_seeds ? with_black_paint(labels, image, context) : labels;
  };
  if (image.colors() == 1) return with_black(channel(0));
  if (image.colors() != 3) {
    throw Error(file.path(), " has ", image.colors(), " channels, but labels are grey or RGB.");
  }
  const std::array rgb{channel(0), channel(1), channel(2)};
  const std::optional<Labels> colors = number_colors(rgb, context);
  if (colors && are_seeds) return painted_seeds(with_black(*colors), image, context);
  const Labels labels = colors ? *colors : with_black(rgb[0]);
  constexpr double colors_of_a_photo = 1000;
  const bool is_cutout = image.has_alpha() &&
                         Image(labels).finite_range(context).white > colors_of_a_photo &&
                         has_varying_alpha(image, context);
  return is_cutout ? Labels(read_mask(image, file.path(), context), context) : labels;
}

}  // namespace kerf::io
