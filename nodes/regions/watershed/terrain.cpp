#include "nodes/regions/watershed/terrain.h"

#include <algorithm>
#include <cmath>

#include "nodes/features/finite.h"
#include "nodes/features/spacing.h"

namespace kerf::regions {
namespace {

std::vector<Terrain::Neighbour> neighbours_on(const Grid& grid, Touch touch, Index pitch) {
  const std::array<double, 3> sides = features::relative_spacing(grid);
  std::vector<Terrain::Neighbour> neighbours;
  for (int i = 0; i < 27; ++i) {
    const int x = i % 3 - 1;
    const int y = i / 3 % 3 - 1;
    const int z = i / 9 - 1;
    const int axes = x * x + y * y + z * z;
    if (axes == 0 || (axes > 1 && touch == Touch::sides) || (z != 0 && grid.depth() < 2)) continue;
    neighbours.push_back(
        {static_cast<std::int32_t>((z * (grid.height() + 1) + y) * pitch + x),
         static_cast<float>(1 / std::hypot(x * sides[0], y * sides[1], z * sides[2]))});
  }
  std::ranges::sort(neighbours, {}, [](auto one) { return std::pair(-one.nearness, one.offset); });
  return neighbours;
}

}  // namespace

Terrain::Terrain(const Planes<float>& heights, const TerrainOptions& options, Context& context)
    : grid_(heights.grid()),
      pitch_((grid_.width() / block + 1) * block),
      lead_(2 + (grid_.depth() > 1 ? grid_.height() + 1 : 0)) {
  if (heights.channels() != 1) {
    throw Error("the heights have ", heights.channels(), " channels, but must have one. For the ",
                "edges of a photograph, use features.gradient.");
  }
  const Mask* mask = options.mask;
  if (mask != nullptr) require_same_shape(mask->grid(), "mask", grid_, "heights");
  const Index places = (2 * lead_ + grid_.rows() + grid_.depth()) * pitch_;
  if (places > std::numeric_limits<std::int32_t>::max()) {
    throw Error(grid_.name("the image"), " is ", grid_.size_text(), ", but at most 2^31 pixels ",
                "can be flooded. Work on a part of it.");
  }
  neighbours_ = neighbours_on(grid_, options.touch, pitch_);
  for (const Neighbour neighbour : neighbours_) {
    if (neighbour.offset > 0) later_.push_back(neighbour.offset);
  }
  heights_ = Buffer<float>(places, context);
  const float sign = options.upside_down ? -1 : 1;
  build(heights_.data(), wall, context, [&, sign](Index row) {
    const Index width = grid_.width();
    float* to = &heights_[start(row)];
    const float* from = heights.row(row);
    for (Index x = 0; x < width; x += Strip::max_size) {
      features::require_finite(heights, {row, x, std::min(Strip::max_size, width - x)},
                               [&](Index i) { return mask == nullptr || mask->at(x + i, row); });
    }
    for (Index x = 0; x < width; ++x) to[x] = sign * from[x];
    if (mask == nullptr) return;
    const auto* inside = reinterpret_cast<const std::uint8_t*>(mask->row(row));
    for (Index x = 0; x < width; ++x) to[x] = inside[x] != 0 ? to[x] : wall;
  });
}

}  // namespace kerf::regions
