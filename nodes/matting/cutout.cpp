#include "nodes/matting/cutout.h"

#include <cmath>

#include "nodes/matting/foreground.h"
#include "nodes/refine/eight_bit.h"
#include "nodes/refine/pictures/composite.h"

namespace kerf::matting {
namespace {

// Changes single pixels of a hard cut-out.
class Retoucher {
 public:
  Retoucher(const Image& cutout, const Planes<float>& alpha, Levels levels)
      : cutout_(cutout), alpha_(alpha), levels_(levels) {
    visit_dtype(cutout.data().dtype(), [this]<class T>(T) { retouch_ = &Retoucher::retouch<T>; });
  }

  // `color` has white at 255. If it is null, the pixel keeps its own.
  void operator()(Index x, Index y, const float* color) const { (this->*retouch_)(x, y, color); }

 private:
  template <class T>
  void retouch(Index x, Index y, const float* color) const {
    const int colors = cutout_.colors();
    T* pixel = refine::writable_row<T>(cutout_, y) + x * cutout_.channels();
    if (cutout_.has_alpha()) {
      pixel[colors] = refine::rounded<T>(static_cast<double>(pixel[colors]) * alpha_.at(x, y));
      if (pixel[colors] == T{}) return std::fill(pixel, pixel + colors, T{});
    }
    const double unit = (levels_.white - levels_.black) / 255;
    for (int c = 0; c < colors && color != nullptr; ++c) {
      pixel[c] = refine::rounded<T>(levels_.black + color[c] * unit);
    }
  }

  const Image& cutout_;
  const Planes<float>& alpha_;
  Levels levels_;
  void (Retoucher::*retouch_)(Index, Index, const float*) const = nullptr;
};

Mask above_zero(const Planes<float>& alpha, Context& context) {
  Mask mask(alpha.grid(), context);
  for_strips(alpha.grid(), context, [&](Strip strip) {
    const float* from = strip.of(alpha);
    std::transform(from, from + strip.size, strip.of(mask), [](float value) { return value > 0; });
  });
  return mask;
}

}  // namespace

Image soft_cutout(const Colors& colors, const Planes<float>& alpha, const CutoutOptions& options,
                  Context& context) {
  const Image& image = colors.image();
  require_same_shape(alpha.grid(), "alpha", image.grid(), "image");
  const Mask shown = above_zero(alpha, context);
  Image result = options.with_alpha ? refine::cutout(image, shown, context)
                                    : refine::colors_under(image, shown, context);
  const Cells partial(alpha, std::numeric_limits<float>::denorm_min(), std::nextafter(1.0F, 0.0F),
                      context);
  if (partial.empty()) return result;
  const Retoucher retouch(result, alpha, colors.levels());
  if (options.unmix) {
    estimate_foreground(colors, alpha, partial, retouch, context);
  } else {
    partial.for_each([&](Cell cell, std::uint64_t bits) {
      for_pixels(cell, bits, [&](Index x, Index y) { retouch(x, y, nullptr); });
    });
  }
  return result;
}

}  // namespace kerf::matting
