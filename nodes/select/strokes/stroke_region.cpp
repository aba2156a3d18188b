#include "nodes/select/strokes/stroke_region.h"

#include <cmath>
#include <functional>

#include "nodes/energy/barrier.h"
#include "nodes/energy/contrast.h"
#include "nodes/energy/diffusion.h"
#include "nodes/energy/geodesic.h"
#include "nodes/energy/local_density.h"
#include "nodes/energy/logs.h"
#include "nodes/features/blur.h"
#include "nodes/maxflow/grid_cut.h"
#include "nodes/regions/components.h"
#include "nodes/regions/distance.h"
#include "nodes/select/strokes/crops.h"

namespace kerf::select {
namespace {

constexpr double speck_share = 0.02;  // Of what changes sides.
// With less of it in dispute a stroke only grazes, and with more it has its full reach.
constexpr double grazing_share = 0.3;
constexpr double earnest_share = 0.6;
// A region that is this many times deeper than the stroke lies in it is not what the stroke meant.
constexpr double overrun = 1.6;

template <class Visit>
void for_stroke(const Mask& stroke, const Visit& visit) {
  for (Index row = 0; row < stroke.grid().rows(); ++row) {
    for (Index x = 0; x < stroke.grid().width(); ++x) {
      if (stroke.at(x, row)) visit(x, row);
    }
  }
}

// A stroke runs along the middle of an error, so its depth there tells how wide that is.
float scale_of(const Mask& stroke, const Planes<float>& depths, Context& context) {
  const Planes<float> depth = recropped(depths, stroke.grid(), context);
  float scale = 0;
  for_stroke(stroke, [&](Index x, Index row) { scale = std::max(scale, depth.at(x, row) + 2); });
  return scale;
}

// A dispute with all on one crop, and what is measured in it.
struct Arena : Dispute {
  Planes<float> depth;  // Within `opposed`.
  Planes<float> apart;  // From the stroke.
  Pairwise edges;
};

// Against the stroke's colours stand those of what must stay, and of what lies deeper than it.
Unary color_costs(const Arena& arena, const Seeds& sides, float scale, Context& context) {
  const auto examples = tabulated<Seeds>(sides.grid(), context, [&](Index x, Index row) {
    if (arena.stroke.at(x, row)) return 2;
    return sides.at(x, row) == 1 || arena.depth.at(x, row) > scale ? 1 : 0;
  });
  const Unary density = energy::local_density_costs(arena.look, examples, {.unit = 57}, context);
  const Pairwise walls =
      energy::relative_potts(arena.look, {.plain = {1, 0, false}, .sharpness = 4}, context);
  return energy::diffuse(energy::with_floors(density, std::array{0.001}, context), walls, 400,
                         context);
}

// Label 1 is the stroke's side. The weights are those of a logistic regression on simulated
// corrections of photographs, so the costs are about in nats.
Unary dispute_costs(const Arena& arena, Context& context) {
  const Features& look = arena.look;
  const Grid& grid = look.grid();
  const float scale = scale_of(arena.stroke, arena.depth, context);
  const auto seeds = [&](const auto& seed) { return tabulated<Seeds>(grid, context, seed); };
  const Seeds sides = seeds([&](Index x, Index row) {
    if (arena.stroke.at(x, row) || !arena.opposed.at(x, row)) return 2;
    return arena.open.at(x, row) ? 0 : 1;
  });
  const auto by_color = [&] { return color_costs(arena, sides, scale, context); };
  const auto by_path = [&] {
    const Seeds stroke = seeds([&](Index x, Index row) { return arena.stroke.at(x, row) ? 1 : 0; });
    return energy::geodesic_costs(arena.edges, stroke, {0.02}, context);
  };
  const auto by_barrier = [&] {
    return energy::barrier_costs(features::gaussian_blur(look, 0.8, context), sides,
                                 {.iterations = 1}, context);
  };
  // On so few pixels, no one of them keeps the threads busy.
  const std::array<std::function<Unary()>, 3> makers{by_color, by_path, by_barrier};
  std::array<std::optional<Unary>, 3> cues;
  context.parallel_for(3, 1, [&](Index i, Index /*end*/) { cues[i] = makers[i](); });
  const Unary& colors = *cues[0];
  const Unary& paths = *cues[1];
  const Unary& barriers = *cues[2];

  Unary costs(grid, 2, context);
  context.for_rows(grid, [&](Index row) {
    for (Index x = 0; x < grid.width(); ++x) {
      float& stays = costs.at(x, row, 0);
      float& changes = costs.at(x, row, 1);
      if (sides.at(x, row) != 0) {
        stays = sides.at(x, row) == 1 ? 0 : HUGE_VALF;
        changes = sides.at(x, row) == 1 ? HUGE_VALF : 0;
        continue;
      }
      const float far = arena.apart.at(x, row);
      const float deep = std::max((arena.depth.at(x, row) + 2) / scale, 1.0F);
      const float object = arena.probability.at(x, row);
      stays = 1 + 0.75F * colors.at(x, row, 0) + 0.8F * std::min(barriers.at(x, row, 0), 3.5F) +
              1.3F * (arena.for_object ? object : 1 - object);
      changes = 0.73F * colors.at(x, row, 1) + 1.4F * std::min(barriers.at(x, row, 1), 3.5F) +
                0.95F * std::min(paths.at(x, row), 4.0F) + 2.4F * std::log(1 + far / scale) +
                1.4F * std::log(deep / (1 + far / 5));
    }
  });
  return costs;
}

// Nobody wants to chase the specks that a cut leaves within a region, so they go with it.
Mask with_specks(const Mask& cut, const Unary& costs, Context& context) {
  const Grid& grid = cut.grid();
  const regions::Regions rest =
      regions::connected_parts(cut, {1}, regions::Touch::sides, context).paint(context);
  std::vector<double> areas(rest.count + 1);  // Infinite for a part that may not change.
  for (Index row = 0; row < grid.rows(); ++row) {
    for (Index x = 0; x < grid.width(); ++x) {
      if (std::isinf(costs.at(x, row, 0))) continue;
      areas[rest.labels.at(x, row)] += std::isinf(costs.at(x, row, 1)) ? HUGE_VAL : 1;
    }
  }
  return tabulated<Mask>(grid, context, [&](Index x, Index row) {
    return cut.at(x, row) || areas[rest.labels.at(x, row)] < speck_share * areas[0];
  });
}

// The work is on a crop around what may change, which is often far less than the stroke reaches.
Mask region_within(const Dispute& dispute, const Planes<float>& depth, const Planes<float>& apart,
                   double reach, Context& context) {
  const auto open = tabulated<Mask>(apart.grid(), context, [&](Index x, Index row) {
    return dispute.open.at(x, row) && apart.at(x, row) <= reach;
  });
  const Grid grid = crop_around(open, stroke_sight, dispute.opposed.grid(), context);
  const auto crop = [&](const auto& planes) { return recropped(planes, grid, context); };
  const Features look = crop(dispute.look);
  const Arena arena{{look, crop(dispute.probability), crop(dispute.opposed), crop(open),
                     crop(dispute.stroke), dispute.for_object},
                    crop(depth),
                    crop(apart),
                    energy::relative_potts(look, {{8, 0, grid.depth() == 1}}, context)};
  const Unary costs = dispute_costs(arena, context);
  const Mask cut =
      with_specks(maxflow::GridCut().solve(costs, arena.edges, context), costs, context);
  const regions::Regions parts =
      regions::connected_parts(cut, {0, &arena.opposed}, regions::Touch::corners, context)
          .paint(context);
  std::vector<std::uint8_t> touched(parts.count + 1);
  for_stroke(arena.stroke, [&](Index x, Index row) { touched[parts.labels.at(x, row)] = 1; });
  const auto region = tabulated<Mask>(
      grid, context, [&](Index x, Index row) { return touched[parts.labels.at(x, row)] != 0; });
  return recropped(region, crop_around(region, 1, grid, context), context);
}

}  // namespace

Mask region_of_stroke(const Dispute& dispute, double reach, Context& context) {
  const Mask& stroke = dispute.stroke;
  const Planes<float> depth = regions::distance_to_clear(dispute.opposed, 1, context);
  const Planes<float> apart = regions::distance_to_clear(
      tabulated<Mask>(stroke.grid(), context,
                      [&](Index x, Index row) { return !stroke.at(x, row); }),
      1, context);
  const double near = std::min<double>(reach, scale_of(stroke, depth, context));
  const double earnest =
      std::clamp((dispute.share - grazing_share) / (earnest_share - grazing_share), 0.0, 1.0);
  Mask region = region_within(dispute, depth, apart, std::lerp(near, reach, earnest), context);
  const Planes<float> inside = regions::distance_to_clear(region, 1, context);
  const double own = scale_of(stroke, inside, context);
  if (scale_of(region, inside, context) <= overrun * own) return region;
  return region_within(dispute, depth, apart, std::min(near, own), context);
}

}  // namespace kerf::select
