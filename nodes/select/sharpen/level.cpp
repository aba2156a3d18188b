#include "nodes/select/sharpen/level.h"

#include <cstring>

namespace kerf::select {
namespace {

bool has_both_labels(const Mask& mask, Pixel corner, Index side) {
  const Index left = std::max<Index>(corner.x, 0);
  const Index top = std::max<Index>(corner.y, 0);
  const Index width = std::min(corner.x + side, mask.grid().width()) - left;
  const int other = mask.at(left, top) ? 0 : 1;
  for (Index y = top; y < std::min(corner.y + side, mask.grid().height()); ++y) {
    if (std::memchr(mask.row(y) + left, other, width) != nullptr) return true;
  }
  return false;
}

}  // namespace

int Level::channels() const {
  const auto* held = std::get_if<Features>(&colors);
  return held != nullptr ? held->channels() : std::get<features::ColorReader>(colors).count();
}

void Level::read_colors(Strip part, float* to, Index plane) const {
  const auto* held = std::get_if<Features>(&colors);
  if (held == nullptr) return std::get<features::ColorReader>(colors).read(part, to, plane);
  for (int c = 0; c < held->channels(); ++c) {
    std::copy_n(part.of(*held, c), part.size, to + c * plane);
  }
}

Features Level::patch(Pixel corner, Index side, Context& context) const {
  Features made(Grid::picture(side, side), channels(), context);
  const Index begin = std::max<Index>(-corner.x, 0);
  const Index end = std::min(side, grid().width() - corner.x);
  for (Index y = 0; y < side; ++y) {
    const Index row = std::clamp<Index>(corner.y + y, 0, grid().height() - 1);
    read_colors({row, corner.x + begin, end - begin}, made.row(y) + begin, made.plane_pitch());
    for (int c = 0; c < made.channels(); ++c) {
      float* line = made.row(y, c);
      std::fill(line, line + begin, line[begin]);
      std::fill(line + end, line + made.pitch(), line[end - 1]);
    }
  }
  return made;
}

std::vector<Pixel> Level::outline_tiles(Index side, Index margin, Context& context) const {
  using Tiles = std::vector<Pixel>;
  const Index top = ground.begin[1] / side * side;
  const auto search = [&](Index row, Index /*end*/) {
    Tiles found;
    for (Pixel p{ground.begin[0] / side * side, top + row * side}; p.x < ground.end[0];
         p.x += side) {
      if (has_both_labels(mask, p - Pixel{margin, margin}, side + 2 * margin)) found.push_back(p);
    }
    return found;
  };
  return context.reduce(
      (ground.end[1] - top + side - 1) / side, 1, Tiles(), search,
      [](Tiles& all, const Tiles& part) { all.insert(all.end(), part.begin(), part.end()); });
}

}  // namespace kerf::select
