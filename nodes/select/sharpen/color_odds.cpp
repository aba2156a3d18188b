#include "nodes/select/sharpen/color_odds.h"

#include <kerf/random.h>

#include <cmath>

#include "nodes/select/marks.h"

namespace kerf::select {
namespace {

constexpr Index draws = 8192;
constexpr int bins = 24;

mixture::Histograms learn_from_draws(const Level& level, Context& context) {
  Features samples(Grid::table(draws), level.channels(), context);
  Seeds sides(samples.grid(), context);
  const Region& ground = level.ground;
  Random random(0);
  for (Index i = 0; i < draws; ++i) {
    const Index x = ground.begin[0] + random.below(ground.end[0] - ground.begin[0]);
    const Index y = ground.begin[1] + i * (ground.end[1] - ground.begin[1]) / draws;
    level.read_colors({y, x, 1}, samples.row(0) + i, samples.plane_pitch());
    sides.at(i, 0) = level.mask.at(x, y) ? object : background;
  }
  return mixture::learn_histograms(samples, sides, bins, context);
}

}  // namespace

ColorOdds::ColorOdds(const Level& level, Context& context)
    : histograms_(learn_from_draws(level, context)),
      odds_(histograms_.tables() * histograms_.cells()) {
  // An object that no draw hits has no histogram, and then colour says nothing.
  for (std::size_t i = 0; histograms_.labels() == 2 && i < odds_.size(); ++i) {
    const float ratio = histograms_.shares[odds_.size() + i] / histograms_.shares[i];
    odds_[i] = ratio == 1 ? 0 : std::log(ratio);
  }
  for (int c = 0; c < histograms_.channels(); ++c) {
    spread_ = std::max(spread_, static_cast<float>(histograms_.high[c] - histograms_.low[c]));
  }
}

Planes<float> ColorOdds::of(const Features& colors, Context& context) const {
  Planes<float> odds(colors.grid(), context);
  StripBuffer<std::int32_t> cells;
  const Strips strips(colors.grid());
  for (int table = 0; table < histograms_.tables(); ++table) {
    const float* of_cell = odds_.data() + table * histograms_.cells();
    for (Index i = 0; i < strips.size(); ++i) {
      const Strip strip = strips[i];
      histograms_.find_cells(colors, strip, table, cells);
      float* to = strip.of(odds);
      for (Index x = 0; x < strip.size; ++x) to[x] = (table > 0 ? to[x] : 0) + of_cell[cells[x]];
    }
  }
  return odds;
}

}  // namespace kerf::select
