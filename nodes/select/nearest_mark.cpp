#include "nodes/select/nearest_mark.h"

#include <kerf/strips.h>

#include <cmath>
#include <numeric>
#include <queue>

#include "nodes/select/marks.h"

namespace kerf::select {
namespace {

// What a step between cells of one colour costs, with white at 255. It settles ties by distance.
constexpr float flat_step = 4;

using Position = std::array<Index, 3>;  // x, y, z

// The grid in square or cubic cells, each with its mean colour and the marks that lie in it.
class Cells {
 public:
  Cells(const Features& colors, const Seeds& seeds, Index max_cells, Context& context)
      : channels_(colors.channels()), pixels_(colors.grid().extent()), extent_(pixels_) {
    while (size() > max_cells) {
      side_ += 1 + side_ / 16;
      for (int axis = 0; axis < 3; ++axis) extent_[axis] = (pixels_[axis] + side_ - 1) / side_;
    }
    colors_.resize(size() * channels_);
    marks_.resize(size());
    context.parallel_for(size(), 256, [&](Index begin, Index end) {
      for (Index cell = begin; cell < end; ++cell) summarise(cell, colors, seeds);
    });
  }

  Index side() const { return side_; }
  Index size() const { return extent_[0] * extent_[1] * extent_[2]; }
  Index first_of_row(Index row) const {
    return index({0, row % pixels_[1] / side_, row / pixels_[1] / side_});
  }

  // The bitwise or of its seeds.
  std::int32_t marks(Index cell) const { return marks_[cell]; }

  bool on_border(Index cell) const {
    const Position at = position(cell);
    for (int axis = 0; axis < 3; ++axis) {
      if (extent_[axis] > 2 && (at[axis] == 0 || at[axis] == extent_[axis] - 1)) return true;
    }
    return false;
  }

  // Calls `visit(neighbour, cost)`. Squaring the change makes one sharp edge count for more than
  // a long stretch of texture.
  template <class Visit>
  void for_neighbours(Index cell, const Visit& visit) const {
    const Position at = position(cell);
    for (int direction = 0; direction < 6; ++direction) {
      const int axis = direction / 2;
      Position to = at;
      to[axis] += direction % 2 == 0 ? -1 : 1;
      if (to[axis] < 0 || to[axis] >= extent_[axis]) continue;
      float cost = flat_step;
      for (Index c = 0; c < channels_; ++c) {
        const float change = colors_[cell * channels_ + c] - colors_[index(to) * channels_ + c];
        cost += change * change;
      }
      visit(index(to), cost);
    }
  }

 private:
  Index index(Position at) const { return (at[2] * extent_[1] + at[1]) * extent_[0] + at[0]; }
  Position position(Index cell) const {
    return {cell % extent_[0], cell / extent_[0] % extent_[1], cell / extent_[0] / extent_[1]};
  }

  void summarise(Index cell, const Features& colors, const Seeds& seeds) {
    Position begin = position(cell);
    Position size{};
    for (int axis = 0; axis < 3; ++axis) {
      begin[axis] *= side_;
      size[axis] = std::min(side_, pixels_[axis] - begin[axis]);
    }
    const float share = 1 / static_cast<float>(size[0] * size[1] * size[2]);
    std::int32_t marks = 0;
    for (Index z = begin[2]; z < begin[2] + size[2]; ++z) {
      for (Index y = begin[1]; y < begin[1] + size[1]; ++y) {
        const Strip run{z * pixels_[1] + y, begin[0], size[0]};
        for (const std::int32_t seed : std::span(run.of(seeds), run.size)) marks |= seed;
        for (int c = 0; c < channels_; ++c) {
          const float* first = run.of(colors, c);
          colors_[cell * channels_ + c] += share * std::reduce(first, first + run.size);
        }
      }
    }
    marks_[cell] = marks;
  }

  Index channels_;
  Position pixels_;
  Position extent_;
  Index side_ = 1;
  std::vector<float> colors_;
  std::vector<std::int32_t> marks_;
};

// Dijkstra's search from all the marks at once. Returns each cell's side.
std::vector<std::int32_t> spread_marks(const Cells& cells, bool from_border) {
  using Entry = std::pair<float, Index>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> frontier;
  std::vector<float> distances(cells.size(), std::numeric_limits<float>::infinity());
  std::vector<std::int32_t> sides(cells.size());
  const auto reach = [&](Index cell, float distance, std::int32_t side) {
    if (distance >= distances[cell]) return;
    distances[cell] = distance;
    sides[cell] = side;
    frontier.emplace(distance, cell);
  };
  for (Index cell = 0; cell < cells.size(); ++cell) {
    if ((cells.marks(cell) & object) != 0) reach(cell, 0, object);
    if (cells.marks(cell) != unmarked || (from_border && cells.on_border(cell))) {
      reach(cell, 0, background);
    }
  }
  while (!frontier.empty()) {
    const Entry nearest = frontier.top();
    frontier.pop();
    if (nearest.first > distances[nearest.second]) continue;
    cells.for_neighbours(nearest.second, [&](Index neighbour, float cost) {
      reach(neighbour, nearest.first + cost, sides[nearest.second]);
    });
  }
  return sides;
}

}  // namespace

Mask nearest_mark(const Features& colors, const Seeds& seeds, const NearestMarkOptions& options,
                  Context& context) {
  const Cells cells(colors, seeds, options.max_cells, context);
  const std::vector<std::int32_t> sides = spread_marks(cells, options.from_border);
  Mask guess(colors.grid(), context);
  for_strips(colors.grid(), context, [&](Strip strip) {
    const std::int32_t* side = &sides[cells.first_of_row(strip.row) + strip.x / cells.side()];
    const std::int32_t* seed = seeds.row(strip.row);
    bool* is_object = guess.row(strip.row);
    for (Index x = strip.x; x < strip.x + strip.size; ++side) {
      const Index end = std::min((x / cells.side() + 1) * cells.side(), strip.x + strip.size);
      for (; x < end; ++x) is_object[x] = (seed[x] == unmarked ? *side : seed[x]) == object;
    }
  });
  return guess;
}

}  // namespace kerf::select
