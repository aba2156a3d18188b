#include "nodes/io/labels/read_mask.h"

#include <algorithm>

#include "nodes/io/labels/color_masks.h"
#include "nodes/io/labels/mask_level.h"

namespace kerf::io {
namespace {

// Each pixel's largest value among the channels [first, last).
template <class T>
Planes<T> brightest(const Image& image, int first, int last, Context& context) {
  Planes<T> out(image.grid(), context);
  for_strips(image.grid(), context, [&](Strip strip) {
    T* to = strip.of(out);
    image.read_part(strip.row, strip.x, strip.size, first, to);
    for (int c = first + 1; c < last; ++c) {
      StripBuffer<T> other;
      image.read_part(strip.row, strip.x, strip.size, c, other.data());
      for (Index i = 0; i < strip.size; ++i) to[i] = std::max(to[i], other[i]);
    }
  });
  return out;
}

template <class T>
bool holds_only(const Planes<T>& plane, T a, T b, Context& context) {
  const auto others = [&](Strip strip) {
    int count = 0;
    for (const T value : std::span(strip.of(plane), strip.size))
      count += (value != a) & (value != b);
    return Index{count};
  };
  return sum_strips(plane.grid(), context, others) == 0;
}

template <class T>
T first_nonzero(const Planes<T>& plane) {
  for (Index y = 0; y < plane.grid().rows(); ++y) {
    for (const T value : std::span(plane.row(y), plane.grid().width())) {
      if (value != 0) return value;
    }
  }
  return 0;
}

template <class T>
std::optional<Planes<T>> varying_alpha(const Image& image, Context& context) {
  if (!image.has_alpha()) return std::nullopt;
  Planes<T> alpha = brightest<T>(image, image.colors(), image.channels(), context);
  if (holds_only(alpha, alpha.at(0, 0), alpha.at(0, 0), context)) return std::nullopt;
  return alpha;
}

template <class T>
Mask mask_of_plane(const Planes<T>& plane, DType stored, const std::string& path,
                   Context& context) {
  const auto level = static_cast<T>(holds_only(plane, T{0}, first_nonzero(plane), context)
                                        ? 0
                                        : mask_level(plane, stored, path, context));
  Mask mask(plane.grid(), context);
  for_strips(plane.grid(), context, [&](Strip strip) {
    std::transform(strip.of(plane), strip.of(plane) + strip.size, strip.of(mask),
                   [level](T value) { return value > level; });
  });
  return mask;
}

template <class T>
Mask mask_in(const Image& image, const std::string& path, Context& context) {
  const std::optional<Planes<T>> alpha = varying_alpha<T>(image, context);
  const Planes<T> plane = alpha ? *alpha : brightest<T>(image, 0, image.colors(), context);
  if (!alpha && image.colors() == 3 && !is_mostly_zero(plane, context)) {
    if (const auto distance = distance_from_background(image, path, context))
      return mask_of_plane(*distance, KERF_UINT8, path, context);
  }
  return mask_of_plane(plane, image.data().dtype(), path, context);
}

}  // namespace

Mask read_mask(const Image& image, const std::string& path, Context& context) {
  return image.data().dtype() == KERF_UINT8 ? mask_in<std::uint8_t>(image, path, context)
                                            : mask_in<float>(image, path, context);
}

bool has_varying_alpha(const Image& image, Context& context) {
  return varying_alpha<float>(image, context).has_value();
}

}  // namespace kerf::io
