#include "nodes/select/sharpen/outline_cut.h"

#include "nodes/select/sharpen/band_cut.h"
#include "nodes/select/sharpen/outline_tile.h"

namespace kerf::select {
namespace {

// The pixels that change sides.
std::vector<Pixel> cut_tile(const Level& level, Pixel corner, OutlineCosts costs,
                            Context& context) {
  constexpr Index pitch = OutlineTile::pitch;
  constexpr Index apron = OutlineTile::apron;
  const OutlineTile tile(level, corner, context);
  const Planes<float> odds = tile.odds(static_cast<float>(costs.loyalty), context);
  Labels labels(tile.labels.grid(), context);
  // An outline along certain background is free, as along the image's border. So an object that the
  // box or its own alpha cuts off, where no edge shows, is cut off exactly there.
  std::transform(tile.labels.row(0), tile.labels.row(pitch), tile.open.row(0), labels.row(0),
                 [](std::uint8_t label, std::uint8_t open) {
                   return (label | open) != 0 ? label : OutlineTile::beyond;
                 });
  const auto find = [&](Strip strip, Labels& rivals) {
    const std::int32_t* own = strip.of(labels);
    const std::uint8_t* band = strip.of(tile.band);
    std::int32_t* __restrict to = strip.of(rivals);
    std::uint8_t count = 0;
    for (Index x = 0; x < pitch; ++x) {
      to[x] = own[x] ^ band[x];
      count += band[x];
    }
    return Index{count};
  };
  const auto weigh = [&](Strip strip, const Labels&, float, StripBuffer<float>& to) {
    std::copy_n(strip.of(odds), pitch, to.data());
  };
  cut_band(tile.colors, {find, weigh}, costs.gamma, labels, context);

  std::vector<Pixel> changed;
  for (Index y = 0; y < OutlineTile::side; ++y) {
    const std::int32_t* now = labels.row(apron + y) + apron;
    const std::uint8_t* before = tile.labels.row(apron + y) + apron;
    std::array<std::uint8_t, OutlineTile::side> differs;
    std::transform(before, before + differs.size(), now, differs.begin(), std::bit_xor());
    const std::uint8_t* end = differs.data() + differs.size();
    for (const std::uint8_t* at = differs.data();
         (at = static_cast<const std::uint8_t*>(std::memchr(at, 1, end - at))) != nullptr; ++at) {
      changed.push_back(corner + Pixel{at - differs.data(), y});
    }
  }
  return changed;
}

}  // namespace

void cut_outline(Level& level, OutlineCosts costs, Context& context) {
  const std::vector<Pixel> tiles =
      level.outline_tiles(OutlineTile::side, OutlineTile::reach, context);
  // No tile may see another's changes, or the result would depend on their order.
  std::vector<std::vector<Pixel>> changes(tiles.size());
  context.parallel_for(std::ssize(tiles), 1, [&](Index i, Index /*end*/) {
    changes[i] = cut_tile(level, tiles[i], costs, context);
  });
  for (const auto& changed : changes) {
    for (const Pixel p : changed) level.mask.at(p.x, p.y) = !level.mask.at(p.x, p.y);
  }
}

}  // namespace kerf::select
