#include "nodes/draw/shapes.h"

#include <algorithm>
#include <cmath>

namespace kerf::draw {
namespace {

using Vector = std::array<double, 3>;

Vector minus(const Vector& a, const Vector& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
double dot(const Vector& a, const Vector& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

template <class Inside>
Mask shape(const Grid& grid, Context& context, const Inside& inside) {
  Mask mask(grid, context);
  context.for_rows(grid, [&](Index row) {
    const Index z = row / grid.height();
    Vector pixel{0, static_cast<double>(row % grid.height()), static_cast<double>(z)};
    for (Index x = 0; x < grid.width(); ++x, ++pixel[0]) mask.at(x, row) = inside(pixel);
  });
  return mask;
}

double squared_distance(const Vector& pixel, const Vector& from, const Vector& to) {
  const Vector along = minus(to, from);
  const Vector away = minus(pixel, from);
  const double length = dot(along, along);
  const double t = length > 0 ? std::clamp(dot(away, along) / length, 0.0, 1.0) : 0;
  const Vector across = minus(away, {t * along[0], t * along[1], t * along[2]});
  return dot(across, across);
}

// The pixels [begin, end) along an axis of that length that are within `radius` of a to b.
std::pair<Index, Index> reach(double a, double b, double radius, Index length) {
  const auto within = [&](double at) {
    return at > 0 ? static_cast<Index>(std::min(at, static_cast<double>(length))) : 0;
  };
  return {within(std::min(a, b) - radius), within(std::max(a, b) + radius + 2)};
}

// The pixels of a row that are near a segment, which are one run since that region is convex.
std::pair<Index, Index> run_near(const Vector& from, const Vector& to, double radius, Index y,
                                 Index z, Index width) {
  const Vector along = minus(to, from);
  const auto x_at = [&](double height, double otherwise) {
    const double t = along[1] != 0 ? (height - from[1]) / along[1] : otherwise;
    return from[0] + std::clamp(t, 0.0, 1.0) * along[0];
  };
  const auto row = static_cast<double>(y);
  auto [begin, end] = reach(x_at(row - radius - 1, 0), x_at(row + radius + 1, 1), radius, width);
  const auto is_near = [&](Index x) {
    const Vector pixel{static_cast<double>(x), row, static_cast<double>(z)};
    return squared_distance(pixel, from, to) <= radius * radius;
  };
  while (begin < end && !is_near(begin)) ++begin;
  while (begin < end && !is_near(end - 1)) --end;
  return {begin, end};
}

}  // namespace

Mask block(const Grid& grid, const Region& region, Context& context) {
  Mask mask(grid, context);
  context.for_rows(grid, [&](Index row) {
    std::fill_n(mask.row(row), grid.width(), false);
    if (!region.crosses_row(row, grid)) return;
    std::fill(mask.row(row) + region.begin[0], mask.row(row) + region.end[0], true);
  });
  return mask;
}

Mask rectangle(const Grid& grid, const Box& box, Context& context) {
  return block(grid, box.on(grid), context);
}

Mask ellipse(const Grid& grid, const Box& box, Context& context) {
  box.on(grid);  // Refuses a box that does not suit the grid.
  Vector center{0, 0, 0};
  Vector radius{1, 1, 1};
  for (int axis = 0; axis < grid.rank(); ++axis) {
    radius[axis] = box.in_pixels(grid.rank() + axis, grid) / 2;
    center[axis] = box.in_pixels(axis, grid) + radius[axis] - 0.5;
  }
  return shape(grid, context, [&](const Vector& pixel) {
    const Vector away = minus(pixel, center);
    const Vector scaled{away[0] / radius[0], away[1] / radius[1], away[2] / radius[2]};
    return dot(scaled, scaled) <= 1;
  });
}

void for_polyline_runs(const Grid& grid, const Points& points, double width,
                       const std::function<void(Index row, Index begin, Index end)>& paint) {
  if (points.size() > 0 && points.rank != grid.rank()) {
    throw Error("the points have ", points.rank, " coordinates each, but ", grid.name("the image"),
                " is ", grid.size_text(), ".");
  }
  std::vector<Vector> corners(points.size());
  for (Index i = 0; i < points.size(); ++i) {
    for (int axis = 0; axis < points.rank; ++axis) corners[i][axis] = points.at(i, axis);
  }
  if (corners.size() == 1) corners.push_back(corners[0]);
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const Vector& from = corners[i - 1];
    const Vector& to = corners[i];
    const auto [top, bottom] = reach(from[1], to[1], width / 2, grid.height());
    const auto [front, back] = reach(from[2], to[2], width / 2, grid.depth());
    for (Index z = front; z < back; ++z) {
      for (Index y = top; y < bottom; ++y) {
        const auto [begin, end] = run_near(from, to, width / 2, y, z, grid.width());
        if (begin < end) paint(z * grid.height() + y, begin, end);
      }
    }
  }
}

Mask polyline(const Grid& grid, const Points& points, double width, Context& context) {
  Mask mask(grid, context);
  context.for_rows(grid, [&](Index row) { std::fill_n(mask.row(row), grid.width(), false); });
  for_polyline_runs(grid, points, width, [&](Index row, Index begin, Index end) {
    std::fill(mask.row(row) + begin, mask.row(row) + end, true);
  });
  return mask;
}

}  // namespace kerf::draw
