#include "nodes/refine/pictures/picture.h"

#include <kerf/energy.h>
#include <kerf/labels.h>

#include <algorithm>
#include <cmath>

#include "nodes/refine/eight_bit.h"
#include "nodes/refine/pictures/label_colors.h"

namespace kerf::refine {
namespace {

Field middle_slice(const Field& field) {
  const Grid& grid = field.grid();
  if (grid.rank() == 2) return field;
  if (grid.depth() == 0) throw Error("a volume without slices has no picture.");
  const Index row_stride = grid.rank() == 3 ? field.data().strides()[1] : 0;
  const Index first = grid.size() > 0 ? grid.depth() / 2 * grid.height() : 0;
  void* data = grid.size() > 0 ? writable_row<std::byte>(field, first) : nullptr;
  return {Grid::picture(grid.width(), grid.height()),
          Array::view(field.data().value(), data, field.data().dtype(),
                      {grid.height(), grid.width(), field.channels()},
                      {row_stride, field.pixel_stride(), field.channel_stride()})};
}

template <class ColorAt>
Image paint(const Grid& grid, Context& context, const ColorAt& color_at) {
  const Field out = interleaved_field(grid, 3, KERF_UINT8, context);
  context.for_rows(grid, [&](Index y) {
    auto* row = writable_row<Color>(out, y);
    for (Index x = 0; x < grid.width(); ++x) row[x] = color_at(x, y);
  });
  return Image(out);
}

// The mean size of the finite differences sets the scale, so that a few huge ones hide nothing.
Image cost_difference(const Unary& unary, Context& context) {
  const Grid& grid = unary.grid();
  const auto gain_at = [&](Index x, Index y) { return unary.at(x, y, 0) - unary.at(x, y, 1); };
  double sum = 0;
  double count = 0;
  for (Index y = 0; y < grid.rows(); ++y) {
    for (Index x = 0; x < grid.width(); ++x) {
      if (!std::isfinite(gain_at(x, y))) continue;
      sum += std::abs(gain_at(x, y));
      ++count;
    }
  }
  const double scale = sum > 0 ? sum / count : 1;
  return paint(grid, context, [&](Index x, Index y) {
    const float gain = gain_at(x, y);
    if (std::isnan(gain)) return Color{};
    if (std::isinf(gain)) return gain > 0 ? Color{140, 45, 0} : Color{5, 40, 100};
    Color color = gain > 0 ? Color{235, 110, 0} : Color{20, 100, 200};
    const double strength = std::abs(gain) / (std::abs(gain) + scale / 2);
    for (std::uint8_t& channel : color) channel = std::lround(std::lerp(255, channel, strength));
    return color;
  });
}

Image cheapest_label(const Unary& unary, Context& context) {
  return paint(unary.grid(), context, [&](Index x, Index y) {
    int best = 0;
    for (int label = 1; label < unary.labels(); ++label) {
      if (unary.at(x, y, label) < unary.at(x, y, best)) best = label;
    }
    return label_color(best);
  });
}

// From the lowest finite value, or from `black`, to the highest.
Image stretched(const Field& field, std::optional<double> black, Context& context) {
  Levels range = Image(field).finite_range(context);
  range.black = black.value_or(range.black);
  if (!(range.black < range.white))
    range = {std::min(0.0, range.black), std::max(1.0, range.white)};
  return eight_bit(Image(field, false, range), field.channels() >= 3 ? 3 : 1, false, context);
}

Field mean_weights(const Pairwise& pairwise, const Grid& slice, Context& context) {
  const Grid& grid = pairwise.grid();
  const Index z = grid.depth() / 2;
  const auto within = [](Index at, Index size) { return at >= 0 && at < size; };
  Planes<float> means(slice, context);
  context.for_rows(slice, [&](Index y) {
    for (Index x = 0; x < grid.width(); ++x) {
      float sum = 0;
      float count = 0;
      for (int k = 0; k < pairwise.channels(); ++k) {
        const Offset step = pairwise.is_list() ? Offset{} : pairwise.offsets()[k];
        if (within(x + step.x, grid.width()) && within(y + step.y, grid.height()) &&
            within(z + step.z, grid.depth())) {
          sum += pairwise.at(x, z * grid.height() + y, k);
          ++count;
        }
      }
      means.at(x, y) = count > 0 ? sum / count : 0;
    }
  });
  return means;
}

}  // namespace

Image picture(const Value& field, Context& context) {
  const Field slice = middle_slice(Field(field));
  const auto is = [&](const Type& type) { return field.type() == type.name; };
  if (is(Unary::type)) {
    const Unary unary(slice, context);
    return unary.labels() == 2 ? cost_difference(unary, context) : cheapest_label(unary, context);
  }
  if (is(Pairwise::type)) {
    return stretched(mean_weights(Pairwise::from(field, context), slice.grid(), context), 0,
                     context);
  }
  // A node is not told a type's parents, so those of other plugins are known by their contents.
  const DType dtype = slice.data().dtype();
  if (field.find("alpha") || dtype == KERF_BOOL || is(Image::type)) {
    const Image whole(field);
    const Image image(slice, whole.has_alpha(), whole.stated_levels());
    return eight_bit(image, image.colors() >= 3 ? 3 : 1, true, context);
  }
  if (!is_floating(dtype) && slice.channels() == 1 && !is(Field::type)) {
    return label_colors(Labels(slice, context), 1, nullptr, context);
  }
  return stretched(slice, {}, context);
}

}  // namespace kerf::refine
