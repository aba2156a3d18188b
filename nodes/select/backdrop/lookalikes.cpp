#include "nodes/select/backdrop/lookalikes.h"

#include <algorithm>
#include <cmath>

#include "nodes/regions/components.h"

namespace kerf::select {
namespace {

// A connected part of the background.
struct BackgroundPart {
  bool is_open = false;  // It reaches the border, or is certain.
  bool is_label = false;
  Index area = 0;
  Index islands = 0;
  Index print = 0;  // Their area.
  Index rim = 0;
  double sharpness = 0;  // The sum over the rim.
};

// The cut may pass a pixel beside an edge.
void measure_rims(const Labels& gaps, const Features& sharpness, const Unary* costs,
                  std::vector<BackgroundPart>& parts) {
  const Index width = gaps.grid().width();
  const Index height = gaps.grid().height();
  for (Index y = 0; y < height; ++y) {
    for (Index x = 0; x < width; ++x) {
      if (gaps.at(x, y) == 0) continue;
      BackgroundPart& part = parts[gaps.at(x, y)];
      const bool on_border = std::min({x, y, width - 1 - x, height - 1 - y}) == 0;
      part.is_open |= on_border || (costs != nullptr && std::isinf(costs->at(x, y, 1)));
      ++part.area;
      if (on_border) continue;
      for (const auto& [dx, dy] : {std::pair{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
        if (gaps.at(x + dx, y + dy) != 0) continue;
        ++part.rim;
        part.sharpness += std::max(sharpness.at(x, y), sharpness.at(x + dx, y + dy));
      }
    }
  }
}

// For each region, what lies above its first pixel in `other`, and so around it. That is 0 at the
// top.
std::vector<std::int32_t> surroundings(const regions::Regions& inner, const Labels& other) {
  std::vector<std::int32_t> around{0};
  for (Index y = 0; y < other.grid().height() && std::ssize(around) <= inner.count; ++y) {
    for (Index x = 0; x < other.grid().width(); ++x) {
      if (inner.labels.at(x, y) != std::ssize(around)) continue;
      around.push_back(y > 0 ? other.at(x, y - 1) : 0);
    }
  }
  return around;
}

void find_labels(const Mask& mask, const regions::Regions& gaps, std::vector<BackgroundPart>& parts,
                 Context& context) {
  const regions::Parts found = regions::connected_parts(mask, {}, regions::Touch::corners, context);
  const Buffer<Index> areas = found.areas(context);
  const regions::Regions islands = found.paint(context);
  const std::vector<std::int32_t> around_island = surroundings(islands, gaps.labels);
  const std::vector<std::int32_t> around_gap = surroundings(gaps, islands.labels);
  for (std::int32_t island = 1; island <= islands.count; ++island) {
    ++parts[around_island[island]].islands;
    parts[around_island[island]].print += areas[island];
  }
  for (std::int32_t gap = 1; gap <= gaps.count; ++gap) {
    BackgroundPart& part = parts[gap];
    const bool in_letter = parts[around_island[around_gap[gap]]].is_label;
    part.is_label =
        !part.is_open && (in_letter || (part.islands > 1 && 50 * part.print > part.area));
  }
}

}  // namespace

Mask fill_false_holes(const Mask& mask, const Features& sharpness, const Unary* costs,
                      Context& context) {
  const Grid& grid = mask.grid();
  Mask result(grid, context);
  context.for_rows(grid, [&](Index y) {
    std::transform(mask.row(y), mask.row(y) + grid.width(), result.row(y), std::logical_not());
  });
  const regions::Regions gaps =
      regions::connected_parts(result, {}, regions::Touch::sides, context).paint(context);
  if (gaps.count < 2) return mask;
  std::vector<BackgroundPart> parts(gaps.count + 1);
  measure_rims(gaps.labels, sharpness, costs, parts);
  find_labels(mask, gaps, parts, context);

  BackgroundPart outside;
  for (const BackgroundPart& part : parts) {
    if (!part.is_open) continue;
    outside.rim += part.rim;
    outside.sharpness += part.sharpness;
  }
  const double blurred = 0.4 * outside.sharpness / std::max<double>(outside.rim, 1);
  context.for_rows(grid, [&](Index y) {
    for (Index x = 0; x < grid.width(); ++x) {
      const BackgroundPart& part = parts[gaps.labels.at(x, y)];
      result.at(x, y) = mask.at(x, y) ||
                        (!part.is_open && (part.is_label || part.sharpness < blurred * part.rim));
    }
  });
  return result;
}

}  // namespace kerf::select
