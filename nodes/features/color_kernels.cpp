#include "nodes/features/color_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nodes/features/color_kernels.cpp"
#include <hwy/foreach_target.h>

#include "nodes/features/color_spaces-inl.h"

HWY_BEFORE_NAMESPACE();
namespace kerf::features::HWY_NAMESPACE {

using Bytes = decltype(hn::Zero(u8));

HWY_INLINE void store_floats(Bytes bytes, float* to) {
  hn::StoreU(hn::ConvertTo(f32, hn::PromoteTo(i32, bytes)), f32, to);
}

template <int Packed>
void unpack(const std::uint8_t* from, Index size, int colors, float* to, Index plane) {
  Index x = 0;
  for (; x + lanes() <= size; x += lanes()) {
    std::array<Bytes, 4> bytes{};
    if constexpr (Packed == 1) bytes[0] = hn::LoadU(u8, from + x);
    if constexpr (Packed == 3) hn::LoadInterleaved3(u8, from + 3 * x, bytes[0], bytes[1], bytes[2]);
    if constexpr (Packed == 4) {
      hn::LoadInterleaved4(u8, from + 4 * x, bytes[0], bytes[1], bytes[2], bytes[3]);
    }
    for (int c = 0; c < Packed; ++c) {
      if (c < colors) store_floats(bytes[c], to + c * plane + x);
    }
  }
  for (; x < size; ++x) {  // An image's rows have no padding to read into.
    for (int c = 0; c < colors; ++c) to[c * plane + x] = from[x * Packed + c];
  }
}

void unpack_bytes(const Image& image, int colors, Strip strip, float* to, Index plane) {
  const auto* from = reinterpret_cast<const std::uint8_t*>(image.row_bytes(strip.row)) +
                     strip.x * image.channels();
  if (image.channels() == 1) unpack<1>(from, strip.size, colors, to, plane);
  if (image.channels() == 3) unpack<3>(from, strip.size, colors, to, plane);
  if (image.channels() == 4) unpack<4>(from, strip.size, colors, to, plane);
}

void to_gray(const float* from, Index plane, int colors, Index size, float* to) {
  constexpr std::array luma{0.299F, 0.587F, 0.114F};
  const float share = 1.0F / static_cast<float>(colors);
  for (Index x = 0; x < size; x += lanes()) {
    Floats sum = hn::Zero(f32);
    for (int c = 0; c < colors; ++c) {
      sum = hn::MulAdd(hn::Load(f32, from + c * plane + x), splat(colors == 3 ? luma[c] : share),
                       sum);
    }
    hn::Store(sum, f32, to + x);
  }
}

void to_linear_light(float* values, Index size) {
  for (Index x = 0; x < size; x += lanes()) {
    hn::Store(linear_light(hn::Load(f32, values + x)), f32, values + x);
  }
}

void convert_colors(Space space, const float* from, Index plane, int colors, Strip strip,
                    Features& out) {
  float* to = strip.of(out);
  if (space == Space::gray) return to_gray(from, plane, colors, strip.size, to);
  const Index to_plane = out.plane_pitch();
  if (colors != 3) {
    for (int c = 0; c < colors; ++c, from += plane, to += to_plane) {
      for (Index x = 0; x < strip.size; x += lanes()) {
        hn::Store(lightness(compress(hn::Load(f32, from + x))), f32, to + x);
      }
    }
    return;
  }
  for (Index x = 0; x < strip.size; x += lanes()) {
    const Triple rgb{hn::Load(f32, from + x), hn::Load(f32, from + plane + x),
                     hn::Load(f32, from + 2 * plane + x)};
    const auto store = [&](const Triple& color) HWY_ATTR {
      for (int c = 0; c < 3; ++c) hn::Store(color[c], f32, to + c * to_plane + x);
    };
    switch (space) {
      case Space::lab: store(to_lab(rgb)); break;
      case Space::luv: store(to_luv(rgb)); break;
      case Space::hsv: store(to_hsv(rgb)); break;
      default: store(to_hexcone(rgb));
    }
  }
}

}  // namespace kerf::features::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kerf::features {

HWY_EXPORT(unpack_bytes);
HWY_EXPORT(to_linear_light);
HWY_EXPORT(convert_colors);

void unpack_bytes(const Image& image, int colors, Strip strip, float* to, Index plane) {
  HWY_DYNAMIC_DISPATCH(unpack_bytes)(image, colors, strip, to, plane);
}

void to_linear_light(float* values, Index size) {
  HWY_DYNAMIC_DISPATCH(to_linear_light)(values, size);
}

void convert_colors(Space space, const float* from, Index plane, int colors, Strip strip,
                    Features& out) {
  HWY_DYNAMIC_DISPATCH(convert_colors)(space, from, plane, colors, strip, out);
}

}  // namespace kerf::features

#endif
