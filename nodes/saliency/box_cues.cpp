#include "nodes/saliency/box_cues.h"

#include <cmath>
#include <queue>

#include "nodes/features/placement.h"
#include "nodes/saliency/in_box.h"
#include "nodes/saliency/looks.h"

namespace kerf::saliency {
namespace {

// 1 where a side of the box is within 2 % of the picture's border, and 0 from 4 % on: a narrower
// strip holds no region of its own.
double openness(const Region& box, const Grid& grid, int axis, bool far) {
  const Index gap = far ? features::whole(grid).end[axis] - box.end[axis] : box.begin[axis];
  return std::clamp(2 - gap / (0.02 * (box.end[axis] - box.begin[axis])), 0.0, 1.0);
}

// The share of each region's side that lies on one side of the picture, times `open`.
void add_contact(const RegionGraph& graph, int axis, bool far, double open,
                 std::vector<double>& contact) {
  Region side = features::whole(graph.labels.grid());
  const double power = side.end[2] > 1 ? 2.0 / 3 : 0.5;
  side.begin[axis] = far ? side.end[axis] - 1 : 0;
  side.end[axis] = side.begin[axis] + 1;
  for_regions_in(side, graph,
                 [&](Index i) { contact[i] += open / std::pow(graph.area(i), power); });
}

// Dijkstra's algorithm on the regions.
class Paths {
 public:
  explicit Paths(const RegionGraph& graph) : graph_(graph), boundaries_(graph.regions()) {
    for (std::int32_t e = 0; e < graph.boundaries(); ++e) {
      boundaries_[graph.ends(e).first].push_back(e);
      boundaries_[graph.ends(e).second].push_back(e);
    }
  }

  // `extend(cost, boundary)` is the cost of a path after one more step. Unreached regions get 0.
  template <class Extend>
  std::vector<double> least_costs(const std::vector<Index>& starts, const Extend& extend) const {
    using Entry = std::pair<double, Index>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    std::vector<double> costs(boundaries_.size(), HUGE_VAL);
    for (const Index start : starts) queue.emplace(costs[start] = 0, start);
    while (!queue.empty()) {
      const auto [cost, region] = queue.top();
      queue.pop();
      if (cost > costs[region]) continue;
      for (const std::int32_t e : boundaries_[region]) {
        const Index next = graph_.ends(e).first + graph_.ends(e).second - region;
        if (const double more = extend(cost, e); more < costs[next]) {
          queue.emplace(costs[next] = more, next);
        }
      }
    }
    std::ranges::replace(costs, HUGE_VAL, 0.0);
    return costs;
  }

 private:
  const RegionGraph& graph_;
  std::vector<std::vector<std::int32_t>> boundaries_;
};

double log_depth(double distance) { return std::log((distance + 0.04) / 0.54); }

}  // namespace

BoxCues box_cues(const RegionGraph& graph, std::span<const double> heights, const Region& box,
                 Context& context) {
  require_colors_and_heights(graph, heights);
  const Index regions = graph.regions();
  std::vector<double> inside(regions);
  std::vector<double> contact(regions);
  std::vector<double> footing(regions);
  for_regions_in(box, graph, [&](Index i) { ++inside[i]; });
  double open_share = 0;
  for (int side = 0; side < 2 * axes_of(graph); ++side) {
    constexpr int bottom = 3;
    const double open = openness(box, graph.labels.grid(), side / 2, side % 2 == 1);
    add_contact(graph, side / 2, side % 2 == 1, open, side == bottom ? footing : contact);
    open_share += open / (2 * axes_of(graph));
  }
  constexpr double touches = 0.2;
  std::vector<Index> exits;
  for (Index i = 0; i < regions; ++i) {
    inside[i] /= graph.area(i);
    if (inside[i] < 0.5 || contact[i] + footing[i] > touches) exits.push_back(i);
  }

  const Paths paths(graph);
  const auto passes =
      paths.least_costs(exits, [&](double cost, Index e) { return std::max(cost, heights[e]); });
  const auto changes =
      paths.least_costs(exits, [&](double cost, Index e) { return cost + color_step(graph, e); });
  const double usual_area = static_cast<double>(graph.labels.grid().size()) / regions;
  const double bare = open_share * open_share;

  const auto cues_of = [&](Index i) {
    std::array<double, 3> depths{};
    double nearest = 0.5;
    for (int axis = 0; axis < axes_of(graph); ++axis) {
      const double at = position_in(box, graph, i, axis);
      depths[axis] = log_depth(at) + log_depth(1 - at);
      nearest = std::min({nearest, at, 1 - at});
    }
    return std::array{depths[0] + depths[2],
                      depths[1],
                      log_depth(nearest),
                      std::log1p(passes[i]),
                      std::log1p(changes[i] / 5),
                      std::log(inside[i] + 0.01),
                      std::log(graph.area(i) / usual_area),
                      std::min(contact[i], 1.0),
                      std::min(contact[i] + footing[i], 1.0) * bare,
                      bare};
  };
  const auto is_beyond = [&](Index i) {
    return std::array{inside[i] < 0.5 || contact[i] > touches};
  };
  return {cue_table(regions, 10, context, cues_of),
          cue_table(regions, 1, context, [&](Index i) { return &inside[i]; }),
          cue_table(regions, 1, context, is_beyond), cue_table(regions, 1, context, [&](Index i) {
            return std::array{position_in(box, graph, i, 1)};
          })};
}

Seeds marks_outside(const Region& box, const Grid& grid, Context& context) {
  Seeds marks(grid, context);
  context.for_rows(grid, [&](Index y) {
    std::int32_t* row = marks.row(y);
    std::fill_n(row, grid.width(), 1);
    if (box.crosses_row(y, grid)) std::fill(row + box.begin[0], row + box.end[0], 0);
  });
  return marks;
}

}  // namespace kerf::saliency
