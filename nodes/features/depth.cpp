#include "nodes/features/depth.h"

#include <kerf/random.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace kerf::features {
namespace {

// The lowest and the highest stored number of each 8-bit level.
struct Spans {
  Spans() { low.fill(std::numeric_limits<std::uint16_t>::max()); }

  void add(int level, std::uint16_t lowest, std::uint16_t highest) {
    low[level] = std::min(low[level], lowest);
    high[level] = std::max(high[level], highest);
  }

  // How many levels there are, or -1 if one is more than the rounding of its multiple of `step`.
  int whole_levels(double step) const {
    int count = 0;
    for (int level = 0; level < 256; ++level) {
      if (low[level] > high[level]) continue;
      if (low[level] < high[level] || std::abs(low[level] - level * step) >= 1) return -1;
      ++count;
    }
    return count;
  }

  std::array<std::uint16_t, 256> low{};
  std::array<std::uint16_t, 256> high{};
};

}  // namespace

bool is_widened(const Image& image, double white, Context& context) {
  constexpr int least_levels = 32;  // Fewer may fall on the multiples by chance.
  const Grid& grid = image.grid();
  if (image.data().dtype() != KERF_UINT16 || white <= 255 || white > 65535 || grid.size() == 0) {
    return false;
  }
  const int shift = static_cast<int>(std::bit_width(static_cast<unsigned>(white))) - 8;
  const auto scan = [&](Index begin, Index end) {
    Spans spans;
    std::vector<std::uint16_t> stored(grid.width());
    for (Index i = begin * image.colors(); i < end * image.colors(); ++i) {
      image.read_row(i / image.colors(), static_cast<int>(i % image.colors()), stored.data());
      for (const std::uint16_t sample : stored) {
        const int level = std::min(sample >> shift, 255);
        spans.add(level, sample, sample);
      }
    }
    return spans;
  };
  // One row gives away nearly every picture that is really deep.
  if (scan(grid.rows() / 2, grid.rows() / 2 + 1).whole_levels(white / 255) < 0) return false;
  const auto join = [](Spans& all, const Spans& part) {
    for (int level = 0; level < 256; ++level) all.add(level, part.low[level], part.high[level]);
  };
  const Spans spans = context.reduce(grid.rows(), Context::row_grain(grid), Spans(), scan, join);
  return spans.whole_levels(white / 255) >= least_levels;
}

std::optional<Levels> levels_for_rounding(const Image& image, Levels levels) {
  constexpr int draws = 1024;
  constexpr double least_spread = 32.0 / 255;  // Of the middle nine tenths, as a share of white.
  const Grid& grid = image.grid();
  const bool is_whole = !is_floating(image.data().dtype());
  const bool may_be_bytes =
      !is_whole && levels.black >= 0 && levels.white > 1 && levels.white <= 255;
  const bool is_deep = levels.black == 0 &&
                       (is_whole ? levels.white > 255 && levels.white <= 65535 : levels.white == 1);
  if (grid.rank() != 2 || grid.size() < draws || image.stated_levels() ||
      !(is_deep || may_be_bytes)) {
    return {};
  }
  if (may_be_bytes) levels = {0, 255};
  Random random(0);
  std::array<double, draws> samples{};
  for (int i = 0; i < draws; ++i) {
    const Index row = random.below(grid.rows());
    image.read_part(row, random.below(grid.width()), 1, i % image.colors(), &samples[i]);
    if (!std::isfinite(samples[i])) return {};
    if (may_be_bytes && samples[i] != std::round(samples[i])) return {};
  }
  std::ranges::sort(samples);
  if (samples[draws - draws / 20] - samples[draws / 20] < least_spread * levels.white) return {};
  return levels;
}

}  // namespace kerf::features
