#include "nodes/measure/region_table.h"

#include <cmath>
#include <numbers>
#include <numeric>
#include <unordered_map>

#include "nodes/features/finite.h"

namespace kerf::measure {
namespace {

using regions::Runs;

// The labels that occur, in rising order, and each run's place among them. That of the background
// is one past the last.
struct Roster {
  Roster(const Runs& runs, Context& context) : of_run(runs.size(), context) {
    std::unordered_map<std::int32_t, std::int32_t> places;
    for (std::int32_t run = 0; run < runs.size(); ++run) {
      if (runs.value(run) == Runs::none) continue;
      const auto [entry, is_new] = places.try_emplace(runs.value(run), places.size());
      if (is_new) labels.push_back(runs.value(run));
      of_run[run] = entry->second;
    }
    std::ranges::sort(labels);
    std::vector<std::int32_t> rank(labels.size());
    for (std::int32_t i = 0; i < size(); ++i) rank[places[labels[i]]] = i;
    for (std::int32_t run = 0; run < runs.size(); ++run) {
      of_run[run] = runs.value(run) == Runs::none ? size() : rank[of_run[run]];
    }
  }
  Index size() const { return std::ssize(labels); }

  std::vector<Index> labels;
  Buffer<std::int32_t> of_run;
};

// Along x, y and z.
struct Extent {
  static constexpr Index far = std::numeric_limits<Index>::max();

  Index area = 0;
  std::array<Index, 3> sum{};
  std::array<Index, 3> first{far, far, far};
  std::array<Index, 3> last{};
};

std::vector<Extent> extents_of(const Runs& runs, const Roster& roster) {
  std::vector<Extent> extents(roster.size() + 1);
  for (Index row = 0; row < runs.grid().rows(); ++row) {
    const Index y = row % runs.grid().height();
    const Index z = row / runs.grid().height();
    runs.in_row(row, [&](std::int32_t run, Index begin, Index end) {
      Extent& extent = extents[roster.of_run[run]];
      const std::array first{begin, y, z};
      const std::array last{end - 1, y, z};
      extent.area += end - begin;
      for (int a = 0; a < 3; ++a) {
        extent.sum[a] += (first[a] + last[a]) * (end - begin) / 2;
        extent.first[a] = std::min(extent.first[a], first[a]);
        extent.last[a] = std::max(extent.last[a], last[a]);
      }
    });
  }
  return extents;
}

struct Intensity {
  double sum;
  double min;
  double max;

  static Intensity empty() { return {0, HUGE_VAL, -HUGE_VAL}; }
  void add(const Intensity& other) {
    *this = {sum + other.sum, std::min(other.min, min), std::max(other.max, max)};
  }
};

template <class T>
Intensity intensity_of(const std::byte* first, Index stride, Index count) {
  // Integers add faster, and small ones cannot overflow.
  std::conditional_t<std::is_integral_v<T> && sizeof(T) <= 2, Index, double> sum = 0;
  T low = std::numeric_limits<T>::max();
  T high = std::numeric_limits<T>::lowest();
  for (Index i = 0; i < count; ++i) {
    T value;
    std::memcpy(&value, first + i * stride, sizeof(T));
    sum += value;
    low = std::min(low, value);
    high = std::max(high, value);
  }
  return {static_cast<double>(sum), static_cast<double>(low), static_cast<double>(high)};
}

[[noreturn]] void refuse_sum(const Image& image, int channel, Index row, Index x, Index end) {
  double value = 0;
  for (image.read_part(row, x, 1, channel, &value); std::isfinite(value) && x + 1 < end;) {
    image.read_part(row, ++x, 1, channel, &value);
  }
  throw Error(features::place(image.grid(), row, x), " is ", std::isnan(value) ? "NaN" : "infinite",
              ". Replace such values, or leave them out with a mask.");
}

std::vector<Intensity> intensities_of(const Runs& runs, const Roster& roster, const Image& image,
                                      int channel, Context& context) {
  const auto measure = visit_dtype(image.data().dtype(), []<class T>(T) {
    return &intensity_of<std::conditional_t<std::is_same_v<T, bool>, std::uint8_t, T>>;
  });
  const Index stride = image.pixel_stride();
  const Buffer<Intensity> of_run(runs.size(), context);
  context.for_rows(runs.grid(), [&](Index row) {
    const std::byte* first = image.row_bytes(row) + channel * image.channel_stride();
    runs.in_row(row, [&](std::int32_t run, Index begin, Index end) {
      of_run[run] =
          measure(first + begin * stride, stride, runs.value(run) == Runs::none ? 0 : end - begin);
      if (!std::isfinite(of_run[run].sum)) refuse_sum(image, channel, row, begin, end);
    });
  });
  std::vector<Intensity> totals(roster.size() + 1, Intensity::empty());
  for (Index run = 0; run < of_run.size(); ++run) totals[roster.of_run[run]].add(of_run[run]);
  return totals;
}

double diameter_of(double size, int rank) {
  if (rank == 1) return size;
  return rank == 2 ? std::sqrt(4 * size / std::numbers::pi)
                   : std::cbrt(6 * size / std::numbers::pi);
}

}  // namespace

Table region_table(const Field& labels, const regions::Background& background, const Image* image,
                   Context& context) {
  if (image != nullptr) require_same_shape(image->grid(), "image", labels.grid(), "labels");
  const Grid& grid = image != nullptr ? image->grid() : labels.grid();
  const Runs runs(labels, background, context);
  const Roster roster(runs, context);
  const std::vector<Extent> extents = extents_of(runs, roster);

  std::vector<Value::Named> columns;
  const auto add_column = [&](std::string name, const auto& cell) {
    std::vector<decltype(cell(0))> cells(roster.size());
    for (Index i = 0; i < roster.size(); ++i) cells[i] = cell(i);
    columns.push_back({std::move(name), Array::of(std::move(cells)).value()});
  };
  const auto add_per_axis = [&](std::array<const char*, 3> names, const auto& cell) {
    for (int axis = 0; axis < std::max(2, grid.rank()); ++axis) {
      add_column(names[axis], [&](Index i) { return cell(extents[i], axis); });
    }
  };
  add_column("label", [&](Index i) { return roster.labels[i]; });
  add_column("area", [&](Index i) { return extents[i].area; });
  add_per_axis({"x", "y", "z"}, [](const Extent& extent, int axis) {
    return static_cast<double>(extent.sum[axis]) / extent.area;
  });
  add_per_axis({"left", "top", "front"},
               [](const Extent& extent, int axis) { return extent.first[axis]; });
  add_per_axis({"width", "height", "depth"}, [](const Extent& extent, int axis) {
    return extent.last[axis] - extent.first[axis] + 1;
  });

  const std::vector<double> sides = grid.spacing();
  const double pixel = std::accumulate(sides.begin(), sides.end(), 1.0, std::multiplies<>());
  add_column("size", [&](Index i) { return pixel * extents[i].area; });
  add_column("diameter",
             [&](Index i) { return diameter_of(pixel * extents[i].area, grid.rank()); });

  for (int c = 0; image != nullptr && c < image->colors(); ++c) {
    const std::vector<Intensity> found = intensities_of(runs, roster, *image, c, context);
    const std::string suffix = image->colors() > 1 ? concat("_", c) : "";
    add_column("mean" + suffix, [&](Index i) { return found[i].sum / extents[i].area; });
    add_column("min" + suffix, [&](Index i) { return found[i].min; });
    add_column("max" + suffix, [&](Index i) { return found[i].max; });
  }
  return Table(std::move(columns));
}

}  // namespace kerf::measure
