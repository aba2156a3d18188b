#include "nodes/features/resample.h"

#include <cmath>

#include "nodes/features/separable.h"

namespace kerf::features {
namespace {

void resample_x(const Planes<float>& from, const Gather& x, Planes<float>& to, Context& context) {
  for_strips(to.grid(), context, [&](Strip strip) {
    gather_sum(from.row(strip.row), x, strip.x, strip.size, strip.of(to));
  });
}

void resample_yz(const Planes<float>& from, const Gather& y, const Gather& z, Planes<float>& to,
                 Context& context) {
  const Grid& grid = to.grid();
  context.parallel_for(grid.rows(), Context::row_grain(grid), [&](Index begin, Index end) {
    std::vector<const float*> lines(y.count * z.count);
    std::vector<float> weights(lines.size());
    for (Index row = begin; row < end; ++row) {
      for (Index k = 0; k < std::ssize(lines); ++k) {
        const Index j = k % y.count * y.pitch + row % grid.height();
        const Index l = k / y.count * z.pitch + row / grid.height();
        lines[k] = from.row(z.places[l] * from.grid().height() + y.places[j]);
        weights[k] = z.weights[l] * y.weights[j];
      }
      weighted_sum(lines, weights.data(), grid.width(), to.row(row));
    }
  });
}

template <class Made>
Made nearest_pixels(const Made& from, const Grid& to, Context& context) {
  const Grid& grid = from.grid();
  require_resamplable(grid, to);
  const Placement maps = placement(to, grid);
  std::vector<Index> columns(to.width());
  for (Index x = 0; x < to.width(); ++x) columns[x] = maps[0].under(x);
  const auto first = std::ranges::lower_bound(columns, 0);
  const auto last = std::ranges::lower_bound(columns, grid.width());
  Made out(to, context);
  context.for_rows(to, [&](Index row) {
    const Index y = maps[1].under(row % to.height());
    const Index z = maps[2].under(row / to.height());
    const bool inside = y >= 0 && y < grid.height() && z >= 0 && z < grid.depth();
    if (!inside || last - first < to.width()) std::fill_n(out.row(row), to.width(), 0);
    if (!inside) return;
    const auto* line = from.row(z * grid.height() + y);
    std::transform(first, last, out.row(row) + (first - columns.begin()),
                   [line](Index x) { return line[x]; });
  });
  return out;
}

double scaled_length(Index length, double scale) {
  return std::max(1.0, std::round(length * scale));
}

// By bisection, since each axis is rounded, and none goes below one pixel.
double scale_to_fit(const Shape& shape, double scale, Index max_pixels) {
  const auto fits = [&](double tried) {
    double pixels = 1;
    for (const Index length : shape) pixels *= scaled_length(length, tried);
    return pixels <= max_pixels;
  };
  if (fits(scale)) return scale;
  double low = 0;
  for (int i = 0; i < 60; ++i) {
    const double middle = (low + scale) / 2;
    (fits(middle) ? low : scale) = middle;
  }
  return low;
}

}  // namespace

void require_resamplable(const Grid& from, const Grid& to) {
  if (from.rank() == to.rank() && (from.size() > 0 || to.size() == 0)) return;
  throw Error(from.name("the input"), " is ", from.size_text(), ", and cannot be resampled to ",
              to.size_text(), ".");
}

Gather footprints(Index from, Index to) {
  return footprints(from, to, {0, static_cast<double>(from) / static_cast<double>(to)});
}

Gather footprints(Index from, Index to, AxisMap new_to_old) {
  const double width = std::max(1.0, new_to_old.scale);
  const bool aligned =
      new_to_old.scale == std::floor(width) && new_to_old.offset == std::floor(new_to_old.offset);
  const Index count = static_cast<Index>(std::ceil(width)) + (aligned ? 0 : 1);
  const Index pitch = (to + 15) / 16 * 16;
  Gather made{count, pitch, false, std::vector<std::int32_t>(count * pitch),
              std::vector<float>(count * pitch)};
  for (Index i = 0; i < pitch; ++i) {
    const double wanted = new_to_old(std::min(i, to - 1) + 0.5);
    const double middle = std::clamp<double>(wanted, 0, from);
    const double begin = std::max(0.0, middle - width / 2);
    const double end = std::min<double>(from, middle + width / 2);
    for (Index k = 0; k < count; ++k) {
      const double at = std::floor(begin) + k;
      const double overlap = middle == wanted ? std::min(end, at + 1) - std::max(begin, at) : 0;
      made.places[k * pitch + i] = static_cast<std::int32_t>(std::min<double>(at, from - 1));
      made.weights[k * pitch + i] = static_cast<float>(std::max(0.0, overlap) / (end - begin));
    }
  }
  made.slow = moves_slowly(made);
  return made;
}

bool moves_slowly(const Gather& gather) {
  for (Index i = 1; i < std::ssize(gather.places); ++i) {
    const std::int32_t step = gather.places[i] - gather.places[i - 1];
    if (i % gather.pitch != 0 && step != 0 && step != 1) return false;
  }
  return true;
}

Grid scaled_grid(const Grid& grid, double scale, std::optional<Index> max_pixels) {
  if (!(scale > 0)) throw Error("scale is ", scale, ", but must be above 0.");
  Shape shape = grid.shape();
  if (max_pixels) scale = scale_to_fit(shape, scale, *max_pixels);
  for (int axis = 0; axis < grid.rank() && grid.size() > 0; ++axis) {
    const double length = scaled_length(shape[axis], scale);
    if (length > std::numeric_limits<std::int32_t>::max()) {
      throw Error("scale is ", scale, ", which would make an axis of ", length, " pixels.");
    }
    shape[axis] = static_cast<Index>(length);
  }
  return regridded(grid, shape);
}

void resample_into(const Planes<float>& planes, const Planes<float>& out, Context& context) {
  const Grid& from = planes.grid();
  const Grid& to = out.grid();
  require_resamplable(from, to);
  if (to.size() == 0) return;
  const Placement maps = placement(to, from);
  const Gather x = footprints(from.width(), to.width(), maps[0]);
  const Gather y = footprints(from.height(), to.height(), maps[1]);
  const Gather z = footprints(from.depth(), to.depth(), maps[2]);
  const bool same_rows =
      from.height() == to.height() && from.depth() == to.depth() && same_ground(from, to);
  // The pass along x has to gather, so it takes the side with fewer rows.
  const bool x_first = from.rows() <= to.rows();
  Shape halfway = (x_first ? from : to).shape();
  halfway.back() = (x_first ? to : from).width();
  Planes<float> between(Grid(halfway), context);
  for (int c = 0; c < planes.channels(); ++c) {
    const Planes<float> plane = plane_of(planes, c, context);
    Planes<float> result = plane_of(out, c, context);
    if (same_rows) {
      resample_x(plane, x, result, context);
    } else if (x_first) {
      resample_x(plane, x, between, context);
      resample_yz(between, y, z, result, context);
    } else {
      resample_yz(plane, y, z, between, context);
      resample_x(between, x, result, context);
    }
  }
}

Features resample(const Planes<float>& planes, const Grid& to, Context& context) {
  Features out(to, planes.channels(), context);
  resample_into(planes, out, context);
  return out;
}

Labels resample(const Labels& labels, const Grid& to, Context& context) {
  return nearest_pixels(labels, to, context);
}

Mask resample(const Mask& mask, const Grid& to, Context& context) {
  return nearest_pixels(mask, to, context);
}

}  // namespace kerf::features
