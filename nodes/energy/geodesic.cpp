#include "nodes/energy/geodesic.h"

#include <algorithm>
#include <cmath>

#include "nodes/energy/edges.h"
#include "nodes/energy/lattice.h"
#include "nodes/energy/logs.h"
#include "nodes/energy/paths.h"
#include "nodes/energy/probability.h"
#include "nodes/features/finite.h"
#include "nodes/mixture/marked.h"

namespace kerf::energy {
namespace {

void require_steps(const Pairwise& pairwise) {
  if (!pairwise.is_list() && std::ranges::all_of(pairwise.offsets(), is_neighbour)) return;
  throw Error("'pairwise' must join neighbouring pixels of a grid.");
}

// The greatest weight * distance.
float strongest_edge(const Pairwise& pairwise, std::span<const float> distances, Context& context) {
  const Grid& grid = pairwise.grid();
  const auto scan = [&](Index begin, Index end) {
    float most = 0;
    for (Index row = begin; row < end; ++row) {
      for (int k = 0; k < pairwise.channels(); ++k) {
        const Edges edges(grid, {row, 0, grid.width()}, pairwise.offsets()[k]);
        const float* weights = pairwise.row(row, k);
        for (Index x = edges.begin; x < edges.end; ++x) {
          if (weights[x] >= 0 && weights[x] * distances[k] <= most) continue;
          most = weights[x] * distances[k];
          if (most >= 0 && std::isfinite(most)) continue;
          throw Error("an edge of ", features::place(grid, row, x), " weighs ", weights[x],
                      ", but must be finite and at least 0.");
        }
      }
    }
    return most;
  };
  return context.reduce(grid.rows(), Context::row_grain(grid), 0.0F, scan,
                        [](float& most, float part) { most = std::max(most, part); });
}

Planes<float> edge_lengths(const Pairwise& pairwise, float flat, Context& context) {
  std::vector<float> distances;
  for (const Offset offset : pairwise.offsets()) {
    distances.push_back(static_cast<float>(distance(pairwise.grid(), offset)));
  }
  const float most = std::max(strongest_edge(pairwise, distances, context), 1e-30F);
  Planes<float> lengths(pairwise.grid(), pairwise.channels(), context);
  for_strips(pairwise.grid(), context, [&](Strip strip) {
    for (int k = 0; k < pairwise.channels(); ++k) {
      take_logs(strip.of(pairwise, k), strip.size, 0, distances[k] / most, flat * distances[k], -2,
                strip.of(lengths, k));
    }
  });
  return lengths;
}

void charge_paths(const Planes<float>& lengths, std::span<const Offset> offsets, const Seeds& seeds,
                  const GeodesicOptions& options, Unary& paths, int label, Context& context) {
  const Index width = seeds.grid().width();
  for (Index row = 0; row < seeds.grid().rows(); ++row) {
    const std::int32_t* marks = seeds.row(row);
    float* to = paths.row(row, label);
    for (Index x = 0; x < width; ++x) to[x] = marks[x] == label + 1 ? 0 : unreached;
  }
  spread_paths(lengths, offsets, options.iterations, paths, label, context);
  take_logs(paths, label, 1, 1 / options.near, 1);
}

}  // namespace

Unary geodesic_costs(const Pairwise& pairwise, const Seeds& seeds, const GeodesicOptions& options,
                     Context& context) {
  require_steps(pairwise);
  const Grid& grid = pairwise.grid();
  require_same_shape(seeds.grid(), "seeds", grid, "pairwise");
  const Planes<float> lengths = edge_lengths(pairwise, static_cast<float>(options.flat), context);
  Unary paths(grid, mixture::marked_labels(seeds, context), context);
  context.parallel_for(paths.labels(), 1, [&](Index label, Index /*end*/) {
    charge_paths(lengths, pairwise.offsets(), seeds, options, paths, static_cast<int>(label),
                 context);
  });
  return paths;
}

Unary crossing_costs(const Unary& tolls, const Seeds& seeds, const GeodesicOptions& options,
                     Context& context) {
  const Grid& grid = tolls.grid();
  require_same_shape(seeds.grid(), "seeds", grid, "unary");
  const std::vector<Offset> offsets = neighbours(grid.rank(), grid.rank() < 3);
  Unary paths(grid, tolls.labels(), context);
  context.parallel_for(paths.labels(), 1, [&](Index index, Index /*end*/) {
    const auto label = static_cast<int>(index);
    Planes<float> rates = probability_of(tolls, label, context);
    for_strips(grid, context, [&, top = static_cast<float>(options.flat + 1)](Strip strip) {
      for (float& rate : std::span(strip.of(rates), strip.size)) rate = top - rate;
    });
    charge_paths(step_lengths(rates, offsets, context), offsets, seeds, options, paths, label,
                 context);
  });
  return paths;
}

}  // namespace kerf::energy
