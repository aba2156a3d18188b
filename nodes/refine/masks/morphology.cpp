#include "nodes/refine/masks/morphology.h"

#include <algorithm>
#include <cmath>

#include "nodes/features/spacing.h"
#include "nodes/refine/masks/spreading.h"
#include "nodes/regions/distance.h"

namespace kerf::refine {
namespace {

// About where ORing rows of bits costs as much as the methods whose time is constant.
constexpr Index most_disc_rows = 81;
constexpr Index most_ball_rows = 1000;

// Its rows that can meet the grid, cut to the grid's width; none if there are more than `most`.
std::vector<BallRow> rows_of_ball(const Grid& grid, double radius, Index most) {
  const auto [side_x, side_y, side_z] = features::relative_spacing(grid);
  const auto steps = [&](double used, double side, Index length) {
    const auto fits = [&](Index n) { return used + n * side * (n * side) <= radius * radius; };
    const double guess = std::sqrt(std::max(0.0, radius * radius - used)) / side + 1;
    auto n = static_cast<Index>(std::min<double>(guess, length - 1));
    while (n > 0 && !fits(n)) --n;
    return n;
  };
  std::vector<BallRow> rows;
  const Index deep = steps(0, side_z, grid.depth());
  for (Index z = -deep; z <= deep; ++z) {
    const Index high = steps(std::pow(z * side_z, 2), side_y, grid.height());
    if (std::ssize(rows) + 2 * high + 1 > most) return {};
    for (Index y = -high; y <= high; ++y) {
      const double used = std::pow(z * side_z, 2) + std::pow(y * side_y, 2);
      rows.push_back({y, z, steps(used, side_x, grid.width())});
    }
  }
  return rows;
}

// As those of spreading.h do.
void spread_by_distance(const Mask& from, bool value, double radius, Mask& to, Context& context) {
  const Grid& grid = from.grid();
  context.for_rows(grid, [&](Index row) {
    std::transform(from.row(row), from.row(row) + grid.width(), to.row(row),
                   [=](bool pixel) { return pixel != value; });
  });
  const Planes<float> distances = regions::distance_to_clear(to, 1, context);
  context.for_rows(grid, [&, limit = static_cast<float>(radius)](Index row) {
    std::transform(distances.row(row), distances.row(row) + grid.width(), to.row(row),
                   [=](float distance) { return (distance <= limit) == value; });
  });
}

}  // namespace

Mask morph(const Mask& mask, Morph operation, double radius, Context& context) {
  if (!(radius >= 0)) throw Error("radius is ", radius, ", but must be at least 0.");
  if (mask.grid().size() == 0) return mask;
  const Grid& grid = mask.grid();
  const auto [x, y, z] = features::relative_spacing(grid);
  // No two pixels are this far apart, but distance_to_clear gives more where it finds none.
  const double beyond =
      std::hypot(x * (grid.width() - 1), y * (grid.height() - 1), z * (grid.depth() - 1)) + 0.5;
  radius = std::min(radius, beyond);
  const bool flat = grid.depth() == 1;
  const std::vector<BallRow> rows =
      rows_of_ball(grid, radius, flat ? tallest_disc : most_ball_rows);

  const bool first = operation == Morph::dilate || operation == Morph::close;
  const bool and_back = operation == Morph::open || operation == Morph::close;
  Mask result(grid, context);
  if (rows.empty()) {
    spread_by_distance(mask, first, radius, result, context);
    if (and_back) spread_by_distance(result, !first, radius, result, context);
  } else if (flat && std::max(std::ssize(rows), rows[rows.size() / 2].reach) > most_disc_rows) {
    spread_by_sweeps(mask, first, rows, result, context);
    if (and_back) spread_by_sweeps(result, !first, rows, result, context);
  } else {
    spread_by_bits(mask, first, rows, and_back, result, context);
  }
  return result;
}

}  // namespace kerf::refine
