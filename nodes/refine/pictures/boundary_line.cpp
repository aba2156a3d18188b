#include "nodes/refine/pictures/boundary_line.h"

#include <algorithm>
#include <cmath>

namespace kerf::refine {
namespace {

// Calls `found(x)` wherever a[x] differs from b[x]. Most blocks are passed over in one comparison.
template <class T, class Found>
void for_differences(const T* a, const T* b, Index size, const Found& found) {
  constexpr Index block = 32 / sizeof(T);
  for (Index begin = 0; begin < size; begin += block) {
    if (std::memcmp(a + begin, b + begin, block * sizeof(T)) == 0) continue;
    for (Index x = begin; x < std::min(size, begin + block); ++x) {
      if (a[x] != b[x]) found(x);
    }
  }
}

void cover(const std::uint8_t* __restrict disc, std::uint8_t* __restrict line, Index size) {
  for (Index i = 0; i < size; ++i) line[i] = std::max(line[i], disc[i]);
}

}  // namespace

BoundaryLine::BoundaryLine(const Field& regions, double width)
    : regions_(regions),
      reach_(static_cast<Index>(width / 2) + 1),
      on_right_side_(disc(0.5, 0, width / 2)),
      on_lower_side_(disc(0, 0.5, width / 2)) {}

BoundaryLine::Disc BoundaryLine::disc(double x, double y, double radius) const {
  Disc coverage;
  for (Index down = -reach_; down <= reach_; ++down) {
    for (Index right = -reach_; right <= reach_; ++right) {
      const double inside = radius + 0.5 - std::hypot(right - x, down - y);
      coverage.push_back(std::lround(255 * std::clamp(inside, 0.0, std::min(1.0, 2 * radius))));
    }
  }
  return coverage;
}

BoundaryLine::Band BoundaryLine::draw(Index begin, Index end, Context& context) const {
  const Grid& grid = regions_.grid();
  const Index side = 2 * reach_ + 1;
  const Index pitch = grid.width() + side;
  Band band{{(end - begin) * pitch, context}, begin, pitch, reach_};
  std::fill(band.coverage.begin(), band.coverage.end(), 0);
  for (Index y = std::max<Index>(0, begin - reach_); y < std::min(grid.rows(), end + reach_); ++y) {
    const Index slice_begin = y - y % grid.height();
    const Index slice_end = slice_begin + grid.height();
    const Index first = std::max({begin, slice_begin, y - reach_});
    const Index last = std::min({end, slice_end, y + reach_ + 1});
    const auto stamp = [&](const Disc& shape) {
      return [&](Index x) {
        for (Index at = first; at < last; ++at) {
          cover(&shape[(at - y + reach_) * side], band.row(at) + x - reach_, side);
        }
      };
    };
    const auto trace = [&]<class T>(T) {
      const auto row = [&](Index at) { return reinterpret_cast<const T*>(regions_.row_bytes(at)); };
      for_differences(row(y), row(y) + 1, grid.width() - 1, stamp(on_right_side_));
      if (y + 1 < slice_end)
        for_differences(row(y), row(y + 1), grid.width(), stamp(on_lower_side_));
    };
    regions_.data().dtype() == KERF_BOOL ? trace(bool{}) : trace(std::int32_t{});
  }
  return band;
}

}  // namespace kerf::refine
