#include "nodes/view/window.h"

#include "nodes/features/placement.h"

namespace kerf::view {
namespace {

// The pixels [begin, end) of a value that lie under a cell. None, if it lies beyond the value.
struct Reach {
  Index begin;
  Index end;
  Index middle;
};

void require_picture(const Grid& grid, std::string_view role) {
  if (grid.rank() == 2 && grid.size() > 0) return;
  throw Error(grid.name(role), " is ", grid.size_text(), ", but only a picture can be shown.");
}

features::Placement undistorted(const Grid& picture, const Grid& grid) {
  features::Placement maps = features::placement(picture, grid);
  const double scale = std::max(maps[0].scale, maps[1].scale);
  if (grid.value().find("crop")) return maps;
  for (int axis = 0; axis < 2; ++axis) {
    const auto length = static_cast<double>(features::whole(picture).end[axis]);
    const double spare = (scale - maps[axis].scale) * length;
    if (spare > 2) maps[axis] = {-spare / 2, scale};  // Less comes from rounding a smaller copy.
  }
  return maps;
}

std::vector<Reach> reaches(const Window& window, const Grid& grid, int axis) {
  const features::AxisMap map = undistorted(window.picture, grid)[axis];
  const Index length = features::whole(grid).end[axis];
  std::vector<Reach> found(window.cells(axis), Reach{0, 0, 0});
  for (Index cell = 0; cell < window.cells(axis); ++cell) {
    const Index middle = map.under(window.middle(axis, cell));
    if (middle < 0 || middle >= length) continue;
    const auto edge = [&](Index at) -> Index {
      const Index pixel = window.region.begin[axis] + at * window.step;
      return std::llround(map(static_cast<double>(std::min(pixel, window.region.end[axis]))));
    };
    found[cell] = {std::clamp<Index>(edge(cell), 0, middle),
                   std::clamp(edge(cell + 1), middle + 1, length), middle};
  }
  return found;
}

// Colours count by their alpha, or a cut-out would get a dark rim.
std::array<std::uint8_t, 4> mean_of(const std::vector<const std::uint8_t*>& rows, Reach across,
                                    Index stride, const std::array<Index, 4>& channels) {
  std::array<std::uint64_t, 4> sums{};
  for (const std::uint8_t* row : rows) {
    for (Index x = across.begin; x < across.end; ++x) {
      const std::uint8_t* pixel = row + x * stride;
      const std::uint64_t alpha = channels[3] < 0 ? 255 : pixel[channels[3]];
      for (int c = 0; c < 3; ++c) sums[c] += alpha * pixel[channels[c]];
      sums[3] += alpha;
    }
  }
  if (sums[3] == 0) return {};
  const auto share = [](std::uint64_t sum, std::uint64_t count) {
    return cast_element<std::uint8_t>(static_cast<float>(sum) / static_cast<float>(count) + 0.5F);
  };
  return {share(sums[0], sums[3]), share(sums[1], sums[3]), share(sums[2], sums[3]),
          share(sums[3], rows.size() * (across.end - across.begin))};
}

// The cells of a row up to `end`, which all show one pixel, or none.
struct Column {
  std::int32_t end;
  std::optional<Index> offset;  // In bytes.
};

template <class T>
void add_runs(const std::byte* row, const std::vector<Column>& columns, bool is_dense,
              std::vector<std::int32_t>& runs) {
  const auto label_at = [&](Index i) -> std::int32_t {
    const std::optional<Index>& offset = columns[i].offset;
    return offset ? cast_element<std::int32_t>(*reinterpret_cast<const T*>(row + *offset)) : 0;
  };
  for (Index i = 0, count = std::ssize(columns); i < count;) {
    const std::int32_t label = label_at(i++);
    // Where each sample equals the one before it, the run goes on.
    for (constexpr Index leap = 32; is_dense && i + leap <= count; i += leap) {
      const std::byte* next = row + columns[i].offset.value_or(0);
      if (std::memcmp(next, next - sizeof(T), leap * sizeof(T)) != 0) break;
    }
    while (i < count && label_at(i) == label) ++i;
    runs.insert(runs.end(), {columns[i - 1].end, label});
  }
}

}  // namespace

Window::Window(Grid of, const Box* box, Index cell) : picture(std::move(of)), step(cell) {
  require_picture(picture, "'like'");
  region = box != nullptr ? box->on(picture) : features::whole(picture);
}

Grid Window::grid() const {
  const Grid own = Grid::picture(cells(0), cells(1));
  return own.same_shape(picture) ? picture : own;
}

Image window_pixels(const Image& image, const Window& window, Context& context) {
  require_picture(image.grid(), "'image'");
  if (image.data().dtype() != KERF_UINT8) {
    throw Error("'image' needs 8 bits. Pass it through refine.picture first.");
  }
  const std::vector<Reach> across = reaches(window, image.grid(), 0);
  const std::vector<Reach> down = reaches(window, image.grid(), 1);
  const Index next = image.colors() >= 3 ? image.channel_stride() : 0;
  const std::array<Index, 4> channels{
      0, next, 2 * next, image.has_alpha() ? image.colors() * image.channel_stride() : -1};
  const bool has_alpha = image.has_alpha() || !image.grid().same_shape(window.picture);
  const Index depth = has_alpha ? 4 : 3;
  const Grid grid = window.grid();
  Array out = context.allocate(KERF_UINT8, {grid.height(), grid.width(), depth});
  context.for_rows(grid, [&](Index y) {
    std::vector<const std::uint8_t*> rows;
    for (Index row = down[y].begin; row < down[y].end; ++row)
      rows.push_back(reinterpret_cast<const std::uint8_t*>(image.row_bytes(row)));
    std::uint8_t* to = out.data<std::uint8_t>() + y * grid.width() * depth;
    const Index stride = image.pixel_stride();
    for (const Reach& reach : across) {
      const std::array mean = mean_of(rows, reach, stride, channels);
      to = std::copy_n(mean.begin(), 3, to);
      if (has_alpha) *to++ = mean[3];
    }
  });
  return Image(Field(grid, out), has_alpha);
}

Array window_runs(const Field& labels, const Window& window, Context& context) {
  using Runs = std::vector<std::int32_t>;
  require_picture(labels.grid(), "'labels'");
  std::vector<Column> columns;
  for (std::int32_t end = 0; const Reach& reach : reaches(window, labels.grid(), 0)) {
    std::optional<Index> offset;
    if (reach.begin < reach.end) offset = reach.middle * labels.pixel_stride();
    if (!columns.empty() && columns.back().offset == offset) columns.pop_back();
    columns.push_back({++end, offset});
  }
  const std::vector<Reach> down = reaches(window, labels.grid(), 1);
  const bool is_dense = window.step == 1 && labels.grid().same_shape(window.picture) &&
                        features::same_ground(labels.grid(), window.picture) &&
                        labels.is_interleaved() && labels.channels() == 1;
  const auto chunk = [&](Index begin, Index end) {
    Runs runs;
    for (const Reach& reach : std::span(down).subspan(begin, end - begin)) {
      if (reach.begin == reach.end) {
        runs.insert(runs.end(), {columns.back().end, 0});
        continue;
      }
      visit_dtype(labels.data().dtype(), [&]<class T>(T) {
        add_runs<T>(labels.row_bytes(reach.middle), columns, is_dense, runs);
      });
    }
    return runs;
  };
  Runs runs = context.reduce(
      std::ssize(down), 64, Runs(), chunk,
      [](Runs& total, const Runs& part) { total.insert(total.end(), part.begin(), part.end()); });
  const Index count = std::ssize(runs) / 2;
  return Array::of(std::move(runs), {count, 2});
}

}  // namespace kerf::view
