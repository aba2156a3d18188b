#include "nodes/regions/graph/graph_output.h"

namespace kerf::regions {
namespace {

// The number of the boundary between two labels, or -1.
Index boundary_between(const RegionGraph& graph, std::int32_t label_a, std::int32_t label_b) {
  const std::pair wanted(std::min(label_a, label_b) - 1, std::max(label_a, label_b) - 1);
  Index first = 0;
  for (Index last = graph.boundaries(); first < last;) {
    const Index middle = (first + last) / 2;
    if (graph.ends(middle) < wanted) {
      first = middle + 1;
    } else {
      last = middle;
    }
  }
  return first < graph.boundaries() && graph.ends(first) == wanted ? first : -1;
}

class GraphColumns {
 public:
  explicit GraphColumns(Index rows) : rows_(rows) {}

  template <class Cell>
  void add(std::string name, const Cell& cell) {
    std::vector<decltype(cell(0))> cells(rows_);
    for (Index i = 0; i < rows_; ++i) cells[i] = cell(i);
    columns_.push_back({std::move(name), Array::of(std::move(cells)).value()});
  }
  void add(std::string name, const Rows<double>& numbers, Index column) {
    add(std::move(name), [&](Index i) { return numbers[i][column]; });
  }
  void add_all(const char* name, const Rows<double>& numbers) {
    for (Index c = 0; c < numbers.columns(); ++c) add(concat(name, "_", c), numbers, c);
  }
  Table table() const { return Table(columns_); }

 private:
  Index rows_;
  std::vector<Value::Named> columns_;
};

}  // namespace

Regions paint_groups(const RegionGraph& graph, std::span<const std::int32_t> groups,
                     Context& context) {
  const Grid& grid = graph.labels.grid();
  const auto highest = static_cast<std::uint32_t>(graph.regions());
  Regions painted{Labels(grid, context), 0};
  // The graph's regions are in the order of the scan, so the groups will be too.
  std::vector<std::int32_t> of_group(highest);
  std::vector<std::int32_t> of_label{0};
  for (const std::int32_t group : groups) {
    if (of_group[group] == 0) of_group[group] = ++painted.count;
    of_label.push_back(of_group[group]);
  }
  context.for_rows(grid, [&](Index row) {
    const std::int32_t* from = graph.labels.row(row);
    std::int32_t* to = painted.labels.row(row);
    for (Index x = 0, width = grid.width(); x < width; ++x) {
      if (static_cast<std::uint32_t>(from[x]) > highest) {
        throw Error("the graph has ", highest, " regions, but its labels hold ", from[x], ".");
      }
      to[x] = of_label[from[x]];
    }
  });
  return painted;
}

Planes<float> paint_boundaries(const RegionGraph& graph, std::span<const float> strengths,
                               Context& context) {
  const Grid& grid = graph.labels.grid();
  Planes<float> map(grid, context);
  context.for_rows(grid, [&](Index row) {
    const std::int32_t* here = graph.labels.row(row);
    float* to = map.row(row);
    const auto against = [&](const std::int32_t* there, Index size) {
      for (Index x = 0; x < size; ++x) {
        if (here[x] == there[x]) continue;
        const Index boundary = boundary_between(graph, here[x], there[x]);
        if (boundary >= 0) to[x] = std::max(to[x], strengths[boundary]);
      }
    };
    std::fill_n(to, grid.width(), 0.0F);
    against(here + 1, grid.width() - 1);
    if ((row + 1) % grid.height() != 0) against(graph.labels.row(row + 1), grid.width());
    if (row + grid.height() < grid.rows()) {
      against(graph.labels.row(row + grid.height()), grid.width());
    }
  });
  return map;
}

Table table_of_regions(const RegionGraph& graph) {
  GraphColumns columns(graph.regions());
  columns.add("label", [](Index i) { return i + 1; });
  columns.add("area", [&](Index i) { return static_cast<Index>(graph.area(i)); });
  for (int axis = 0; axis < std::max(2, graph.labels.grid().rank()); ++axis) {
    columns.add({"xyz"[axis]}, graph.centroids, axis);
  }
  columns.add_all("mean", graph.means);
  columns.add_all("word", graph.histograms);
  return columns.table();
}

Table table_of_boundaries(const RegionGraph& graph) {
  GraphColumns columns(graph.boundaries());
  columns.add("a", [&](Index e) { return graph.ends(e).first + 1; });
  columns.add("b", [&](Index e) { return graph.ends(e).second + 1; });
  columns.add("length", graph.lengths, 0);
  columns.add_all("cue", graph.cues);
  return columns.table();
}

}  // namespace kerf::regions
