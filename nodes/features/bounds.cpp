#include "nodes/features/bounds.h"

#include <algorithm>

namespace kerf::features {
namespace {

void include_in(std::optional<Region>& all, const std::optional<Region>& part) {
  if (!all) all = part;
  for (int axis = 0; all && part && axis < 3; ++axis) {
    all->begin[axis] = std::min(all->begin[axis], part->begin[axis]);
    all->end[axis] = std::max(all->end[axis], part->end[axis]);
  }
}

}  // namespace

template <class T>
std::optional<Region> bounds_of(const Planes<T>& planes, T value, Context& context) {
  using Element = std::conditional_t<std::is_same_v<T, bool>, std::uint8_t, T>;  // Vectorises.
  const Grid& grid = planes.grid();
  const auto scan = [&](Index begin, Index end) {
    std::optional<Region> found;
    for (Index row = begin; row < end; ++row) {
      const std::span line(reinterpret_cast<const Element*>(planes.row(row)), grid.width());
      Element any = 0;
      for (const Element element : line) any |= static_cast<Element>(element == value);
      if (any == 0) continue;
      const Index y = row % grid.height();
      const Index z = row / grid.height();
      include_in(found, Region{{std::find(line.begin(), line.end(), value) - line.begin(), y, z},
                               {line.rend() - std::find(line.rbegin(), line.rend(), value), y + 1,
                                z + 1}});
    }
    return found;
  };
  return context.reduce(grid.rows(), Context::row_grain(grid), std::optional<Region>(), scan,
                        include_in);
}
template std::optional<Region> bounds_of(const Planes<bool>&, bool, Context&);
template std::optional<Region> bounds_of(const Planes<std::int32_t>&, std::int32_t, Context&);

}  // namespace kerf::features
