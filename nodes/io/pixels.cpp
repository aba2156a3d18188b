#include "nodes/io/pixels.h"

#include <kerf/dense.h>

#include <algorithm>
#include <cmath>

namespace kerf::io {
namespace {

Array allocate_like(const Field& field, DType dtype, Context& context) {
  Shape shape = field.grid().shape();
  shape.push_back(field.channels());
  return context.allocate(dtype, shape);
}

Array interleaved(const Field& field, Context& context) {
  if (field.is_interleaved()) return field.data();
  Array out = allocate_like(field, field.data().dtype(), context);
  copy_dense(field.data(), out.data<std::byte>(), context);
  return out;
}

// Returns whether they all fit.
template <class T>
bool store(std::span<const double> numbers, T* __restrict to, Index step) {
  if constexpr (std::is_floating_point_v<T>) {
    for (std::size_t x = 0; x < numbers.size(); ++x) to[x * step] = static_cast<T>(numbers[x]);
    return true;
  } else {
    int bits = 0;
    for (std::size_t x = 0; x < numbers.size(); ++x) {
      // With 1 added, the cast rounds down. NaN and all that is below 0 become -1.
      const int whole = static_cast<int>(std::min(std::max(0.0, numbers[x] + 1.5), 0x1p20)) - 1;
      bits |= whole;
      to[x * step] = static_cast<T>(whole);
    }
    return bits == static_cast<T>(bits);
  }
}

// NaN becomes black.
void clip_if(bool wanted, std::vector<double>& numbers, double white) {
  if (!wanted) return;
  for (double& number : numbers) number = std::fmin(std::fmax(number, 0), white);
}

template <class T>
std::optional<Array> converted(const Image& image, const Conversion& conversion, Context& context) {
  const Grid& grid = image.grid();
  const Index channels = image.channels();
  const double white = opaque(dtype_of<T>());
  const Levels levels = conversion.levels.value_or(Levels{0, white});
  const double gain = white / (levels.white - levels.black);
  const double full = opaque(image.data().dtype());
  Array out = allocate_like(image, dtype_of<T>(), context);
  std::atomic<bool> fits = true;
  context.parallel_for(grid.rows(), Context::row_grain(grid), [&](Index begin, Index end) {
    std::vector<double> numbers(grid.width());
    std::vector<double> coverage(grid.width(), 1);
    for (Index y = begin; y < end; ++y) {
      T* row = out.data<T>() + y * grid.width() * channels;
      if (image.has_alpha()) {
        image.read_row(y, image.colors(), numbers.data());
        for (Index x = 0; x < grid.width(); ++x) {
          if (conversion.premultiply) coverage[x] = numbers[x] / full;
          numbers[x] = numbers[x] / full * white;
        }
        if (!store(numbers, row + image.colors(), channels)) fits = false;
      }
      for (int c = 0; c < image.colors(); ++c) {
        image.read_row(y, c, numbers.data());
        for (Index x = 0; x < grid.width(); ++x) {
          numbers[x] = (numbers[x] - levels.black) * gain * coverage[x];
        }
        clip_if(conversion.clip, numbers, white);
        if (!store(numbers, row + c, channels)) fits = false;
      }
    }
  });
  return fits ? std::optional(out) : std::nullopt;
}

}  // namespace

Array in_c_order(const Array& view, Context& context) {
  if (std::ranges::equal(view.strides(), dense_strides(view.shape(), view.dtype()))) return view;
  Array out = context.allocate(view.dtype(), {view.shape().begin(), view.shape().end()});
  copy_dense(view, out.data<std::byte>(), context);
  return out;
}

Array upright(const Array& stored, int orientation, Context& context) {
  if (orientation == 1) return stored;
  Shape shape(stored.shape().begin(), stored.shape().end());
  const Index pixel = stored.strides()[1];
  std::array steps{stored.strides()[0], pixel};  // In `stored`: down and to the right, as shown.
  const std::byte* first = stored.bytes();
  const auto reverse = [&](int axis) {
    first += (shape[axis] - 1) * steps[axis];
    steps[axis] = -steps[axis];
  };
  if (orientation >= 5) {
    std::swap(shape[0], shape[1]);
    std::swap(steps[0], steps[1]);
  }
  if (orientation % 4 == 3 || orientation % 4 == 0) reverse(0);
  if (orientation % 4 == 2 || orientation % 4 == 3) reverse(1);

  constexpr Index tile = 64;  // Keeps a turned photo's reads in the cache.
  Array out = context.allocate(stored.dtype(), shape);
  context.parallel_for(shape[0], tile, [&](Index begin, Index end) {
    for (Index x = 0; x < shape[1]; x += tile) {
      for (Index y = begin; y < end; ++y) {
        copy_items(first + y * steps[0] + x * steps[1], steps[1],
                   out.data<std::byte>() + (y * shape[1] + x) * pixel, pixel,
                   std::min(tile, shape[1] - x), pixel);
      }
    }
  });
  return out;
}

void unpremultiply(Array& pixels, Context& context) {
  const Index channels = pixels.shape()[2];
  const double full = opaque(pixels.dtype());
  visit_dtype(pixels.dtype(), [&]<class T>(T) {
    context.parallel_for(pixels.size() / channels, 16384, [&](Index begin, Index end) {
      for (T* pixel = pixels.data<T>() + begin * channels; begin < end;
           ++begin, pixel += channels) {
        const auto alpha = static_cast<double>(pixel[channels - 1]);
        if (!(alpha > 0 && alpha < full)) continue;
        for (Index c = 0; c < channels - 1; ++c) {
          pixel[c] = cast_element<T>(pixel[c] * full / alpha + (std::is_integral_v<T> ? 0.5 : 0));
        }
      }
    });
  });
}

std::optional<Array> file_pixels(const Image& image, const Conversion& conversion,
                                 Context& context) {
  if (conversion.dtype == image.data().dtype() && !conversion.levels && !conversion.premultiply) {
    return interleaved(image, context);
  }
  switch (conversion.dtype) {
    case KERF_UINT8: return converted<std::uint8_t>(image, conversion, context);
    case KERF_UINT16: return converted<std::uint16_t>(image, conversion, context);
    default: return converted<float>(image, conversion, context);
  }
}

}  // namespace kerf::io
