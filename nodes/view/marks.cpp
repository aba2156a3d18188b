#include "nodes/view/marks.h"

#include <bit>
#include <cmath>

namespace kerf::view {
namespace {

constexpr std::int32_t object = 2;
constexpr double least_radius = 0.71;  // No disc this large fits between the centres of cells.

// The points within `radius` of a segment, in cells.
struct Capsule {
  // Where it meets the row y. It is convex, so that is between the crossings of its outline.
  std::pair<double, double> on_row(double y) const {
    std::pair span{HUGE_VAL, -HUGE_VAL};
    const auto reach = [&](double x) {
      span = {std::min(span.first, x), std::max(span.second, x)};
    };
    for (const auto& [end_x, end_y] : {from, to}) {
      const double square = radius * radius - (y - end_y) * (y - end_y);
      if (square < 0) continue;
      reach(end_x - std::sqrt(square));
      reach(end_x + std::sqrt(square));
    }
    const double dx = to[0] - from[0];
    const double dy = to[1] - from[1];
    if (dy == 0) return span;
    for (const double side : {-radius, radius}) {
      const double aside = side / std::sqrt(dx * dx + dy * dy);
      const double t = (y - from[1] - aside * dx) / dy;
      if (t >= 0 && t <= 1) reach(from[0] - aside * dy + t * dx);
    }
    return span;
  }

  std::array<double, 2> from;
  std::array<double, 2> to;
  double radius;
};

// Of the cells [begin, end), those whose centres lie from `low` to `high`.
std::pair<Index, Index> cells_within(double low, double high, Index begin, Index end) {
  const auto within = [&](double at) {
    return static_cast<Index>(std::clamp(at, static_cast<double>(begin), static_cast<double>(end)));
  };
  if (!(low <= high)) return {begin, begin};
  return {within(std::ceil(low)), within(std::floor(high) + 1)};
}

// Each calls `fill(y, begin, end, label)` for the rows [top, bottom) of the window.

template <class Fill>
void trace_line(const Mark& mark, const Window& window, Index top, Index bottom, const Fill& fill) {
  const auto step = static_cast<double>(window.step);
  const auto corner = [&](Index i) {
    std::array<double, 2> at{};
    for (int axis = 0; axis < 2; ++axis) {
      const auto origin = static_cast<double>(window.region.begin[axis]);
      at[axis] = (mark.line.at(i, axis) - origin + 0.5) / step - 0.5;
    }
    return at;
  };
  const double radius = std::max(least_radius, mark.width / step / 2);
  for (Index i = 0; i < mark.line.size(); ++i) {
    const Capsule capsule{corner(std::max<Index>(i - 1, 0)), corner(i), radius};
    const auto [low, high] = std::minmax(capsule.from[1], capsule.to[1]);
    for (auto [y, last] = cells_within(low - radius, high + radius, top, bottom); y < last; ++y) {
      const auto [left, right] = capsule.on_row(static_cast<double>(y));
      const auto [begin, end] = cells_within(left, right, 0, window.cells(0));
      fill(y, begin, end, mark.label.value_or(0));
    }
  }
}

template <class Fill>
void trace_runs(const Mark& mark, const Window& window, Index top, Index bottom, const Fill& fill) {
  const auto first_cell_from = [&](Index x) {
    if (x >= window.region.end[0]) return window.cells(0);
    const Index ahead = x - window.region.begin[0] - window.step / 2 + window.step - 1;
    return std::clamp<Index>(ahead / window.step, 0, window.cells(0) - 1);
  };
  for (Index y = top; y < bottom; ++y) {
    const Index row = window.middle(1, y);
    Index begin = 0;
    for (Index i = mark.row_starts[row]; i < mark.row_starts[row + 1]; i += 2) {
      const Index end = first_cell_from(mark.runs[i]);
      if (mark.runs[i + 1] != 0) fill(y, begin, end, mark.label.value_or(mark.runs[i + 1]));
      begin = end;
    }
  }
}

// A band of rows is cleared and painted while it is in the cache.
template <class T, class Color>
void paint(std::span<const Mark> marks, const Window& window, T* first, Index pitch,
           const Color& color, Context& context) {
  const auto fill = [&](Index y, Index begin, Index end, std::int32_t label) {
    if (begin < end) std::fill(first + y * pitch + begin, first + y * pitch + end, color(label));
  };
  context.parallel_for(window.cells(1), 32, [&](Index top, Index bottom) {
    std::fill(first + top * pitch, first + bottom * pitch, color(0));
    for (const Mark& mark : marks) {
      if (!mark.runs.empty()) trace_runs(mark, window, top, bottom, fill);
      trace_line(mark, window, top, bottom, fill);
    }
  });
}

}  // namespace

Mark::Mark(const Value& record, const Grid& picture, Context& context) {
  if (const Value given = record.find("label")) label = number<std::int32_t>(given);
  if (!record.find("runs")) {
    line = Points::from(record["line"], context);
    width = number(record["width"]);
    const auto is_sane = [](double size) { return std::abs(size) < 1e9; };
    if (label && is_sane(width) && std::ranges::all_of(line.coordinates, is_sane)) return;
    throw Error("a line needs a label, and a width and points of less than 1e9.");
  }
  runs = Array(record["runs"]).to_vector<std::int32_t>();
  row_starts = {0};
  for (Index i = 0; i + 1 < std::ssize(runs); i += 2) {
    if (runs[i] == picture.width()) row_starts.push_back(i + 2);
  }
  if (std::ssize(row_starts) != picture.height() + 1) {
    throw Error("a mark's runs do not fit ", picture.name("'like'"), ", which is ",
                picture.size_text(), ".");
  }
}

Strokes paint_strokes(std::span<const Mark> marks, const Window& window, Context& context) {
  const Grid grid = window.grid();
  Array layer = context.allocate(KERF_UINT8, {grid.height(), grid.width(), 4});
  const auto color = [](std::int32_t label) -> std::uint32_t {
    using Rgba = std::array<std::uint8_t, 4>;
    if (label == 0) return 0;
    return std::bit_cast<std::uint32_t>(label == object ? Rgba{0, 255, 0, 255}
                                                        : Rgba{255, 0, 0, 255});
  };
  paint(marks, window, layer.data<std::uint32_t>(), grid.width(), color, context);
  return Strokes(Image(Field(grid, layer), true));
}

Trimap paint_trimap(std::span<const Mark> marks, const Window& window, Context& context) {
  Planes<std::uint8_t> grey(window.grid(), context);
  const auto color = [](std::int32_t label) -> std::uint8_t {
    if (label == 0) return 128;
    return label == object ? 255 : 0;
  };
  paint(marks, window, grey.row(0), grey.pitch(), color, context);
  return Trimap(Image(grey));
}

Seeds paint_seeds(std::span<const Mark> marks, const Window& window, Context& context) {
  Seeds seeds(window.grid(), context);
  paint(marks, window, seeds.row(0), seeds.pitch(), std::identity(), context);
  return seeds;
}

}  // namespace kerf::view
