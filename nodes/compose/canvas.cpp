#include "nodes/compose/canvas.h"

#include <cmath>

#include "nodes/compose/crop.h"
#include "nodes/compose/srgb.h"
#include "nodes/features/color.h"
#include "nodes/features/placement.h"
#include "nodes/features/resample.h"
#include "nodes/refine/eight_bit.h"

namespace kerf::compose {
namespace {

using features::Gather;
using refine::rounded;

void require_picture(const Grid& grid) {
  if (grid.rank() == 2 && grid.size() > 0) return;
  throw Error("it needs a picture, but ", grid.name("the image"), " is ", grid.size_text(), ".");
}

double keys_kernel(double distance) {
  const double t = std::abs(distance);
  if (t < 1) return (1.5 * t - 2.5) * t * t + 1;
  return t < 2 ? ((2.5 - 0.5 * t) * t - 4) * t + 2 : 0;
}

// The places of a new pixel follow one another. What would lie beyond the line has no weight.
Gather cubic_taps(Index from, Index to) {
  const double scale = static_cast<double>(from) / static_cast<double>(to);
  const double width = std::max(1.0, scale);
  const Index count = std::min(from, static_cast<Index>(std::ceil(4 * width)));
  const Index pitch = (to + 15) / 16 * 16;
  Gather taps{count, pitch, false, std::vector<std::int32_t>(count * pitch),
              std::vector<float>(count * pitch)};
  for (Index i = 0; i < pitch; ++i) {
    const double middle = (std::min(i, to - 1) + 0.5) * scale - 0.5;
    const Index first = std::clamp<Index>(std::floor(middle - 2 * width) + 1, 0, from - count);
    const auto weight = [&](Index k) { return keys_kernel((first + k - middle) / width); };
    double sum = 0;
    for (Index k = 0; k < count; ++k) sum += weight(k);
    for (Index k = 0; k < count; ++k) {
      taps.places[k * pitch + i] = static_cast<std::int32_t>(first + k);
      taps.weights[k * pitch + i] = static_cast<float>(weight(k) / sum);
    }
  }
  taps.slow = features::moves_slowly(taps);
  return taps;
}

// New rows at the old width, in the stored numbers times alpha. Each old row is read once.
Planes<float> blend_rows(const features::ColorReader& stored, bool has_alpha, const Gather& taps,
                         Index begin, Index end, Context& context) {
  const Index width = stored.grid().width();
  const int channels = stored.count();
  Planes<float> sums(Grid::picture(width, end - begin), channels, context);
  Planes<float> line(Grid::picture(width, 1), channels, context);
  for (int c = 0; c < channels; ++c) {
    std::fill_n(sums.row(0, c), (end - begin) * sums.pitch(), 0.0F);
    std::fill_n(line.row(0, c), line.pitch(), 0.0F);
  }
  for (Index old = taps.places[begin]; old < taps.places[end - 1] + taps.count; ++old) {
    stored.read({old, 0, width}, line.row(0), line.plane_pitch());
    for (int c = 0; has_alpha && c < channels - 1; ++c) {
      float* color = line.row(0, c);
      std::transform(color, color + width, line.row(0, channels - 1), color, std::multiplies());
    }
    for (Index y = begin; y < end; ++y) {
      const Index k = old - taps.places[y];
      if (k < 0 || k >= taps.count) continue;
      const std::array weights{1.0F, taps.weights[k * taps.pitch + y]};
      for (int c = 0; c < channels; ++c) {
        const std::array<const float*, 2> both{sums.row(y - begin, c), line.row(0, c)};
        features::weighted_sum(both, weights.data(), width, sums.row(y - begin, c));
      }
    }
  }
  return sums;
}

// From a row whose last channel is alpha, onto pixels that are 0. The kernel's overshoot is
// clipped.
template <class T>
void store_pixels(const Planes<float>& line, Levels levels, T* to) {
  const int colors = line.channels() - 1;
  const double full = opaque(dtype_of<T>());
  const float* alphas = line.row(0, colors);
  for (Index x = 0, width = line.grid().width(); x < width; ++x, to += colors + 1) {
    // The weights add up to 1 only to within rounding.
    const double alpha = alphas[x] > full * (1 - 1e-5) ? full : alphas[x];
    if (alpha < full * 1e-5 || rounded<T>(alpha) == T{}) continue;
    to[colors] = rounded<T>(alpha);
    for (int c = 0; c < colors; ++c) {
      to[c] = rounded<T>(std::clamp<double>(line.at(x, 0, c), levels.black, levels.white));
    }
  }
}

Region centered(const Grid& grid, double width, double height) {
  Region region;
  const std::array lengths{width, height};
  for (int axis = 0; axis < 2; ++axis) {
    const Index length = std::max<Index>(1, std::llround(lengths[axis]));
    region.begin[axis] = (features::whole(grid).end[axis] - length) / 2;
    region.end[axis] = region.begin[axis] + length;
  }
  return region;
}

}  // namespace

Region fitted(const Grid& picture, const Grid& canvas, Margin margin, bool enlarge) {
  require_picture(picture);
  const double across = canvas.width() - 2 * margin.pixels(canvas.width());
  const double down = canvas.height() - 2 * margin.pixels(canvas.height());
  if (std::min(across, down) < 1) {
    throw Error("a margin of ", margin.amount * (margin.is_share ? 100 : 1),
                margin.is_share ? "%" : " pixels", " on each side leaves no room on a canvas of ",
                canvas.size_text(), ".");
  }
  double scale = std::min(across / picture.width(), down / picture.height());
  if (!enlarge) scale = std::min(scale, 1.0);
  return centered(canvas, scale * picture.width(), scale * picture.height());
}

Image on_canvas(const Image& image, const Grid& canvas, const Region& region, Context& context) {
  const int colors = image.colors();
  const DType dtype = image.data().dtype();
  const Levels levels = shown_levels(image, context);
  const Field out = refine::interleaved_field(Grid(canvas.shape(), {}, {}, image.grid().file()),
                                              colors + 1, dtype, context);
  context.for_rows(canvas, [&](Index y) {
    std::fill_n(refine::writable_row<char>(out, y), canvas.width() * out.pixel_stride(), 0);
  });

  const Index width = region.end[0] - region.begin[0];
  const Index height = region.end[1] - region.begin[1];
  const Gather along_x = cubic_taps(image.grid().width(), width);
  const Gather along_y = cubic_taps(image.grid().height(), height);
  // As colours with white at 255, all channels are read as they are stored.
  const features::ColorReader stored(Image(image, false), Levels{}, context);
  context.parallel_for(height, 32, [&](Index begin, Index end) {
    const Planes<float> sums = blend_rows(stored, image.has_alpha(), along_y, begin, end, context);
    Planes<float> line(Grid::picture(width, 1), colors + 1, context);
    float* alpha = line.row(0, colors);
    std::fill_n(alpha, line.pitch(), static_cast<float>(opaque(dtype)));
    for (Index y = begin; y < end; ++y) {
      for (int c = image.channels() - 1; c >= 0; --c) {
        float* to = line.row(0, c);
        features::gather_sum(sums.row(y - begin, c), along_x, 0, width, to);
        if (c < colors && image.has_alpha()) features::divide(to, alpha, width, to);
      }
      visit_dtype(dtype, [&]<class T>(T) {
        T* row = refine::writable_row<T>(out, region.begin[1] + y);
        store_pixels(line, levels, row + region.begin[0] * (colors + 1));
      });
    }
  });
  return Image(out, true, levels);
}

Image covering(const Image& image, const Grid& canvas, Context& context) {
  require_picture(image.grid());
  require_picture(canvas);
  const Image middle = crop(image, fitted(canvas, image.grid(), {}, true));
  return on_canvas(middle, canvas, features::whole(canvas), context);
}

}  // namespace kerf::compose
