#include "nodes/select/tools/scissors.h"

namespace kerf::select {

Path Scissors::through(std::span<const Place> anchors, Context& context) {
  if (anchors.empty()) return {};
  Legs earlier = std::exchange(legs_, {});
  Path path{anchors[0]};
  for (const Place anchor : anchors.subspan(1)) {
    const std::pair ends{path.back(), anchor};
    legs_.insert(earlier.extract(ends));
    Path& leg = legs_[ends];
    if (leg.empty()) leg = onward_.path(ends.first, ends.second, context);
    path.insert(path.end(), leg.begin() + 1, leg.end());
  }
  return path;
}

Path Scissors::closed(Path path, Context& context) {
  if (path.empty() || path.back() == path.front()) return path;
  if (!homeward_) homeward_.emplace(costs_, context);
  const Path leg = homeward_->path(path.front(), path.back(), context);
  path.insert(path.end(), leg.rbegin() + 1, leg.rend());
  return path;
}

Mask enclosed(const Path& path, const Grid& grid, Context& context) {
  // A step between two rows crosses the upper one, at its end there.
  std::vector<std::array<Index, 3>> crossings;  // Row, x, and 1 going down or -1 going up.
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Index down = path[i].row - path[i - 1].row;
    const Place upper = path[down > 0 ? i - 1 : i];
    if (down != 0) crossings.push_back({upper.row, upper.x, down});
  }
  std::ranges::sort(crossings);
  Mask mask(grid, context);
  context.for_rows(grid, [&](Index row) { std::fill_n(mask.row(row), grid.width(), false); });
  Index winding = 0;
  for (std::size_t i = 0; i + 1 < crossings.size(); ++i) {
    const auto [row, x, down] = crossings[i];
    winding += down;
    if (winding != 0) std::fill(mask.row(row) + x, mask.row(row) + crossings[i + 1][1], true);
  }
  for (const Place place : path) mask.at(place.x, place.row) = true;
  return mask;
}

}  // namespace kerf::select
