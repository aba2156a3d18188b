#include "nodes/refine/flatten/tones.h"

#include <algorithm>
#include <cmath>

#include "nodes/clustering/threshold/levels.h"

namespace kerf::refine {

double rough_quantile(const Tones& tones, double share) {
  if (tones.empty()) return 0;
  Tones some;
  const std::size_t step = (tones.size() / 1000) | 1;
  for (std::size_t i = 0; i < tones.size(); i += step) some.push_back(tones[i]);
  const auto place = some.begin() + static_cast<Index>(share * some.size());
  std::nth_element(some.begin(), place, some.end());
  return *place;
}

std::pair<float, float> extremes(const Tones& tones) {
  float low = tones.empty() ? 0 : tones[0];
  float high = low;
  for (const float tone : tones) {
    low = std::min(low, tone);
    high = std::max(high, tone);
  }
  return {low, high};
}

Bulk::Bulk(Tones tones) : middle(rough_median(tones)) {
  for (float& tone : tones) tone = std::abs(tone - static_cast<float>(middle));
  spread = rough_median(tones) / 0.6745;
}

TwoClasses TwoClasses::of(const Tones& tones, Context& context) {
  const auto [low, high] = extremes(tones);
  if (high - low < 1e-6F) return {Bulk(tones), Bulk(tones)};
  const Index size = std::ssize(tones);
  const float scale = 255 / (high - low);
  Planes<std::uint8_t> table(Grid::table(size), context);
  std::uint8_t* bins = table.row(0);
  for (Index i = 0; i < size; ++i) bins[i] = static_cast<std::uint8_t>((tones[i] - low) * scale);
  const double cut = clustering::otsu_levels(table, nullptr, 2, context).at(0);
  std::array<Tones, 2> classes;
  for (Index i = 0; i < size; ++i) classes[bins[i] > cut ? 1 : 0].push_back(tones[i]);
  return {Bulk(std::move(classes[0])), Bulk(std::move(classes[1]))};
}

double TwoClasses::level() const {
  const double least = 0.05 * gap() + 1e-9;
  const double share = (lower.spread + least) / (lower.spread + upper.spread + 2 * least);
  return lower.middle + gap() * std::clamp(share, 0.375, 0.5);
}

}  // namespace kerf::refine
