#include "nodes/compose/over.h"

#include "nodes/compose/canvas.h"
#include "nodes/compose/srgb.h"
#include "nodes/refine/eight_bit.h"

namespace kerf::compose {
namespace {

// `front` and `behind` are RGBA.
template <int Channels, class T>
void blend_row(const T* front, const T* behind, Index width, T* to) {
  constexpr T full = std::numeric_limits<T>::max();
  for (Index x = 0; x < width; ++x, front += 4, behind += 4, to += Channels) {
    if (front[3] == full || front[3] == 0) {
      std::memcpy(to, front[3] == 0 ? behind : front, Channels * sizeof(T));
      continue;
    }
    const double own = front[3];
    const double through = behind[3] * (1 - own / full);
    for (int c = 0; c < 3; ++c) {
      to[c] = cast_element<T>((own * front[c] + through * behind[c]) / (own + through) + 0.5);
    }
    if constexpr (Channels == 4) to[3] = cast_element<T>(own + through + 0.5);
  }
}

// `behind` is RGBA in the dtype of the result. It has the image's size, or is one row for all.
Image blended(const Image& image, const Field& behind, bool with_alpha, Context& context) {
  const DType dtype = behind.data().dtype();
  Image front = srgb(image, dtype, context);
  if (!front.has_alpha()) return front;
  const Grid& grid = front.grid();
  const Field out = refine::interleaved_field(grid, with_alpha ? 4 : 3, dtype, context);
  const auto blend = [&]<class T>(T) {
    context.for_rows(grid, [&](Index y) {
      const auto* upper = reinterpret_cast<const T*>(front.row_bytes(y));
      const auto* lower = reinterpret_cast<const T*>(behind.row_bytes(y % behind.grid().rows()));
      const auto blend_into = with_alpha ? blend_row<4, T> : blend_row<3, T>;
      blend_into(upper, lower, grid.width(), refine::writable_row<T>(out, y));
    });
  };
  dtype == KERF_UINT8 ? blend(std::uint8_t{}) : blend(std::uint16_t{});
  return Image(out, with_alpha, front.stated_levels());
}

}  // namespace

Image over(const Image& image, const Rgba& color, Context& context) {
  Rgba pixel = color;
  const Index width = image.grid().width();
  const Array repeated =
      Array::view(0, pixel.data(), KERF_FLOAT64, {1, width, 4}, {0, 0, sizeof(double)});
  pixel[3] /= 255;
  const Image row(Field(Grid::picture(width, 1), repeated), true, Levels{});
  return blended(image, srgb(row, shown_dtype(image), context), color[3] < 255, context);
}

Image over(const Image& image, const Image& background, Context& context) {
  const Image scaled = covering(background, image.grid(), context);
  return blended(image, srgb(scaled, shown_dtype(image), context), background.has_alpha(), context);
}

}  // namespace kerf::compose
