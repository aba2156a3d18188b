#include "nodes/select/sharpen/outline_cut.h"

#include "nodes/select/sharpen/band_cut.h"
#include "nodes/select/sharpen/outline_tile.h"

namespace kerf::select {
namespace {

// The first of the bytes from `x` to `end` that is `value`, or else `end`.
Index find_byte(const std::uint8_t* bytes, Index x, Index end, int value) {
  const void* found = std::memchr(bytes + x, value, end - x);
  return found != nullptr ? static_cast<const std::uint8_t*>(found) - bytes : end;
}

std::vector<std::uint16_t> cut_tile(const Level& level, Pixel corner, OutlineCosts costs,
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

  constexpr Index side = OutlineTile::side;
  std::vector<std::uint16_t> changed;
  for (Index y = 0; y < side; ++y) {
    const std::int32_t* now = labels.row(apron + y) + apron;
    const std::uint8_t* before = tile.labels.row(apron + y) + apron;
    std::array<std::uint8_t, side> differs;
    std::transform(before, before + side, now, differs.begin(), std::bit_xor());
    for (Index x = 0; (x = find_byte(differs.data(), x, side, 1)) < side; ++x) {
      changed.push_back(static_cast<std::uint16_t>(y * side + x));
    }
  }
  return changed;
}

TileKey key_of_tile(const Level& level, Pixel corner) {
  const Grid& grid = level.grid();
  const Pixel origin = corner - Pixel{OutlineTile::apron, OutlineTile::apron};
  const Index left = std::max<Index>(origin.x, 0);
  const Index width = std::min(origin.x + OutlineTile::pitch, grid.width()) - left;
  const Index bottom = std::min(origin.y + OutlineTile::pitch, grid.height());
  std::string runs;  // Where each ends: those of 0 and of 1 in turn, row by row.
  const auto add_runs = [&](const std::uint8_t* flags) {
    int next = 1;
    for (Index x = 0; x < width; next ^= 1) {
      x = find_byte(flags, x, width, next);
      runs += static_cast<char>(x);
    }
  };
  std::array<std::uint8_t, OutlineTile::pitch> open;
  for (Index y = std::max<Index>(origin.y, 0); y < bottom; ++y) {
    open.fill(1);
    level.fixed.clear_marked({y, left, width}, open.data());
    add_runs(open.data());
    add_runs(reinterpret_cast<const std::uint8_t*>(level.mask.row(y)) + left);
  }
  return {std::array{grid.width(), grid.height(), corner.x, corner.y}, std::move(runs)};
}

}  // namespace

void cut_outline(Level& level, OutlineCosts costs, KnownTiles& known, Context& context) {
  const std::vector<Pixel> tiles =
      level.outline_tiles(OutlineTile::side, OutlineTile::reach, context);
  // No tile may see another's changes, or the result would depend on their order.
  std::vector<std::vector<std::uint16_t>> changes(tiles.size());
  context.parallel_for(std::ssize(tiles), 1, [&](Index i, Index /*end*/) {
    changes[i] = known.get(key_of_tile(level, tiles[i]),
                           [&] { return cut_tile(level, tiles[i], costs, context); });
  });
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    for (const Index place : changes[i]) {
      const Pixel p = tiles[i] + Pixel{place % OutlineTile::side, place / OutlineTile::side};
      level.mask.at(p.x, p.y) = !level.mask.at(p.x, p.y);
    }
  }
}

}  // namespace kerf::select
