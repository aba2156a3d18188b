#include "nodes/features/separable.h"

#include <cmath>

namespace kerf::features {
namespace {

Index mirrored(Index at, Index length, const Taps& taps) {
  if (length == 1) return 0;
  const Index repeat = taps.repeats_border ? 1 : 0;
  while (at < 0 || at >= length) at = at < 0 ? -at - repeat : 2 * (length - 1) + repeat - at;
  return at;
}

}  // namespace

Planes<float> plane_of(const Planes<float>& planes, int channel, Context& context) {
  const Grid& grid = planes.grid();
  const auto strides = planes.data().strides().first(grid.rank());
  const Array view =
      Array::view(planes.data().value(), const_cast<float*>(planes.row(0, channel)), KERF_FLOAT32,
                  grid.shape(), {strides.begin(), strides.end()}, true);
  return {Field(grid, view), context};
}

Taps gaussian_taps(double sigma, int order) {
  // Below this, all weights but the middle one vanish in floats.
  if (sigma < 0.15) return {{order == 0 ? 1.0F : 0.0F}};
  std::vector<double> bell(static_cast<std::size_t>(std::ceil(3 * sigma)) + 1);
  double sum = -1;
  double moment = 0;
  for (std::size_t x = 0; x < bell.size(); ++x) {
    const double t = static_cast<double>(x) / sigma;
    bell[x] = std::exp(-t * t / 2);
    sum += 2 * bell[x];
    moment += 2 * bell[x] * t * t;
  }
  Taps taps{{}, order == 1};
  for (std::size_t x = 0; x < bell.size(); ++x) {
    const double t = static_cast<double>(x) / sigma;
    const double factor = order == 0 ? 1 : order == 1 ? t : t * t - moment / sum;
    taps.weights.push_back(static_cast<float>(factor * bell[x] / sum));
  }
  return taps;
}

void filter_slices(const Planes<float>& from, const Taps& taps, Planes<float>& to,
                   Context& context) {
  const Grid& grid = from.grid();
  const Index reach = taps.reach();
  // With z innermost, all but one of the rows that are read were read just before.
  context.parallel_for(grid.rows(), Context::row_grain(grid), [&](Index begin, Index end) {
    std::vector<const float*> rows(2 * reach + 1);
    for (Index i = begin; i < end; ++i) {
      const Index y = i / grid.depth();
      const Index z = i % grid.depth();
      for (Index k = -reach; k <= reach; ++k) {
        rows[reach + k] = from.row(mirrored(z + k, grid.depth(), taps) * grid.height() + y);
      }
      correlate(&rows[reach], taps, grid.width(), to.row(z * grid.height() + y));
    }
  });
}

void filter_plane(const Planes<float>& from, const std::array<Taps, 3>& taps, Planes<float> to,
                  Context& context) {
  Planes<float> slices = from;
  if (taps[2].reach() > 0) {
    slices = Planes<float>(from.grid(), context);
    filter_slices(from, taps[2], slices, context);
  }
  const Index reach = taps[0].reach();
  for_columns_of_strips(from.grid(), context, [&] {
    StripLines lines(1, taps[0], context);
    std::vector<const float*> shifts;
    for (Index k = -reach; k <= reach; ++k) shifts.push_back(lines.line(0) + k);
    return [&, lines, shifts](Strip strip) mutable {
      const auto [middle, size] = lines.rows_around(slices, strip, taps[1]);
      correlate(middle, taps[1], size, lines.target(0));
      lines.reflect(0);
      correlate(&shifts[reach], taps[0], strip.size, strip.of(to));
    };
  });
}

StripLines::StripLines(int count, const Taps& along_x, Context& context)
    : along_x_(along_x),
      margin_((along_x.reach() + 15) / 16 * 16),
      pitch_(Strip::max_size + 2 * margin_ + 16),
      memory_(count * pitch_, context) {
  // The lanes beyond a strip's end would otherwise hold denormals, which are slow.
  std::fill(memory_.begin(), memory_.end(), 0.0F);
}

StripLines::Rows StripLines::rows_around(const Planes<float>& plane, Strip strip,
                                         const Taps& along_y) {
  const Index reach = along_y.reach();
  const Index height = plane.grid().height();
  const Index y = strip.row % height;
  strip_ = strip;
  width_ = plane.grid().width();
  begin_ = std::max<Index>(0, strip.x - margin_);
  rows_.resize(2 * reach + 1);
  for (Index k = -reach; k <= reach; ++k) {
    rows_[reach + k] = plane.row(strip.row - y + mirrored(y + k, height, along_y)) + begin_;
  }
  return {&rows_[reach], std::min(width_, strip.x + strip.size + along_x_.reach()) - begin_};
}

void StripLines::reflect(int i) {
  float* values = line(i);
  const auto copy = [&](Index x) {
    values[x - strip_.x] = values[mirrored(x, width_, along_x_) - strip_.x];
  };
  for (Index x = strip_.x - along_x_.reach(); x < 0; ++x) copy(x);
  for (Index x = width_; x < strip_.x + strip_.size + along_x_.reach(); ++x) copy(x);
}

}  // namespace kerf::features
