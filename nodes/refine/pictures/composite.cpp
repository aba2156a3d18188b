#include "nodes/refine/pictures/composite.h"

#include <algorithm>
#include <cmath>

#include "nodes/refine/eight_bit.h"
#include "nodes/refine/pictures/boundary_line.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/refine/pictures/composite.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kerf::refine::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Interleaved rows have no padding, so their last pixels go one at a time.
template <class Tag, class Step>
HWY_INLINE void for_vectors(Index size, const Step& step) {
  constexpr Index lanes = hn::MaxLanes(Tag());
  Index x = 0;
  for (; x + lanes <= size; x += lanes) step(Tag(), x);
  for (; x < size; ++x) step(hn::CappedTag<hn::TFromD<Tag>, 1>(), x);
}

// Weights are in 128ths, which keeps every product within 16 signed bits.
void shade_row(const std::uint8_t* rgb, const std::uint8_t* set, const std::uint8_t* line,
               Index width, std::uint8_t* out) {
  for_vectors<hn::CappedTag<std::int16_t, 32>>(width, [=](auto d, Index x) HWY_ATTR {
    const hn::Rebind<std::uint8_t, decltype(d)> bytes;
    const auto times = [d](auto v, int weight) HWY_ATTR { return v * hn::Set(d, weight); };
    auto r = hn::Zero(bytes);
    auto g = r;
    auto b = r;
    hn::LoadInterleaved3(bytes, rgb + 3 * x, r, g, b);
    const auto inside = hn::PromoteTo(d, hn::LoadU(bytes, set + x)) > hn::Zero(d);
    const auto cover =
        hn::ShiftRight<1>(hn::PromoteTo(d, hn::LoadU(bytes, line + x)) + hn::Set(d, 1));
    const auto faded = times(hn::PromoteTo(d, r), 8) + times(hn::PromoteTo(d, g), 16) +
                       times(hn::PromoteTo(d, b), 3);
    const auto shade = [&](auto channel, int tint, int outline) HWY_ATTR {
      const auto color = hn::PromoteTo(d, channel);
      const auto dimmed = hn::ShiftRight<7>(times(color, 20) + faded) + hn::Set(d, tint);
      const auto base = hn::IfThenElse(inside, color, dimmed);
      return hn::DemoteTo(bytes, base + hn::ShiftRight<7>((hn::Set(d, outline) - base) * cover));
    };
    hn::StoreInterleaved3(shade(r, 4, 255), shade(g, 7, 214), shade(b, 16, 10), bytes, out + 3 * x);
  });
}

void cut_rgb_row(const std::uint8_t* rgb, const std::uint8_t* set, Index width, bool with_alpha,
                 std::uint8_t* out) {
  for_vectors<hn::CappedTag<std::uint8_t, 64>>(width, [=](auto d, Index x) HWY_ATTR {
    auto r = hn::Zero(d);
    auto g = r;
    auto b = r;
    const auto alpha = r - hn::LoadU(d, set + x);
    hn::LoadInterleaved3(d, rgb + 3 * x, r, g, b);
    if (with_alpha) {
      hn::StoreInterleaved4(r & alpha, g & alpha, b & alpha, alpha, d, out + 4 * x);
    } else {
      hn::StoreInterleaved3(r & alpha, g & alpha, b & alpha, d, out + 3 * x);
    }
  });
}

}  // namespace kerf::refine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::refine {
namespace {

HWY_EXPORT(shade_row);
HWY_EXPORT(cut_rgb_row);

const std::uint8_t* byte_row(const Field& field, Index y) {
  return reinterpret_cast<const std::uint8_t*>(field.row_bytes(y));
}

template <class T>
void cut_row(const Image& image, const Mask& mask, Index y, Index channels, T* out) {
  const Index colors = image.colors();
  const Index width = image.grid().width();
  const Index pixel_stride = image.pixel_stride();
  const Index channel_stride = image.channel_stride();
  const bool has_alpha = image.has_alpha();
  const T full = cast_element<T>(opaque(dtype_of<T>()));
  const std::byte* pixel = image.row_bytes(y);
  const bool* set = mask.row(y);
  std::fill_n(out, width * channels, T{});
  for (Index x = 0; x < width; ++x, pixel += pixel_stride, out += channels) {
    if (!set[x]) continue;
    T alpha = full;
    if (has_alpha) std::memcpy(&alpha, pixel + colors * channel_stride, sizeof(T));
    if (alpha == T{}) continue;
    for (Index c = 0; c < colors; ++c) std::memcpy(out + c, pixel + c * channel_stride, sizeof(T));
    if (channels > colors) out[colors] = alpha;
  }
}

Image cut(const Image& image, const Mask& mask, bool with_alpha, Context& context) {
  const Grid& grid = image.grid();
  require_same_shape(mask.grid(), "mask", grid, "image");
  const DType dtype = image.data().dtype();
  const int channels = image.colors() + (with_alpha ? 1 : 0);
  const Field out = interleaved_field(grid, channels, dtype, context);
  if (dtype == KERF_UINT8 && image.channels() == 3 && !image.has_alpha() &&
      image.is_interleaved()) {
    context.for_rows(grid, [&](Index y) {
      HWY_DYNAMIC_DISPATCH(cut_rgb_row)
      (byte_row(image, y), byte_row(mask, y), grid.width(), with_alpha,
       writable_row<std::uint8_t>(out, y));
    });
  } else {
    visit_dtype(dtype, [&]<class T>(T) {
      context.for_rows(
          grid, [&](Index y) { cut_row(image, mask, y, channels, writable_row<T>(out, y)); });
    });
  }
  return Image(out, with_alpha, image.stated_levels());
}

double mean_side(const Grid& grid) {
  return std::sqrt(static_cast<double>(grid.width() * grid.height()));
}

Image outlined(const Image& image, const BoundaryLine& outline, const Mask* mask,
               Context& context) {
  const Grid& grid = image.grid();
  if (mask != nullptr) require_same_shape(mask->grid(), "mask", grid, "image");
  const std::vector<std::uint8_t> all_set(mask != nullptr ? 0 : grid.width(), 1);
  const Image rgb = eight_bit(image, 3, false, context);
  const Field out = interleaved_field(grid, 3, KERF_UINT8, context);
  context.parallel_for(grid.rows(), 64, [&](Index begin, Index end) {
    const BoundaryLine::Band line = outline.draw(begin, end, context);
    for (Index y = begin; y < end; ++y) {
      HWY_DYNAMIC_DISPATCH(shade_row)
      (byte_row(rgb, y), mask != nullptr ? byte_row(*mask, y) : all_set.data(), line.row(y),
       grid.width(), writable_row<std::uint8_t>(out, y));
    }
  });
  return Image(out);
}

}  // namespace

Image overlay(const Image& image, const Mask& mask, std::optional<double> outline_width,
              Context& context) {
  const double width = outline_width.value_or(std::max(2.0, mean_side(image.grid()) / 300));
  return outlined(image, BoundaryLine(mask, width), &mask, context);
}

Image boundaries(const Image& image, const Labels& labels, std::optional<double> outline_width,
                 const Mask* mask, Context& context) {
  require_same_shape(labels.grid(), "labels", image.grid(), "image");
  const double width = outline_width.value_or(std::max(1.3, mean_side(image.grid()) / 700));
  return outlined(image, BoundaryLine(labels, width), mask, context);
}

Image cutout(const Image& image, const Mask& mask, Context& context) {
  return cut(image, mask, true, context);
}

Image colors_under(const Image& image, const Mask& mask, Context& context) {
  return cut(image, mask, false, context);
}

}  // namespace kerf::refine
#endif
