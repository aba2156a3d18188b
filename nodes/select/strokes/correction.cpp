#include "nodes/select/strokes/correction.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "nodes/features/bounds.h"
#include "nodes/features/placement.h"
#include "nodes/features/resample.h"
#include "nodes/features/spacing.h"
#include "nodes/regions/components.h"
#include "nodes/select/marks.h"
#include "nodes/select/nearest_mark.h"
#include "nodes/select/numbering.h"
#include "nodes/select/strokes/stroke_region.h"

namespace kerf::select {
namespace {

constexpr Index most_correction_cells = 1 << 20;

// Each takes a cut, so of more strokes only the largest spread.
constexpr std::size_t most_claims = 64;
constexpr std::size_t most_objections = 8;

// A stroke sees this much farther than it reaches, to learn what it is to leave alone.
constexpr double sight = 1.15;

Region hull_of(const Region& a, const Region& b) {
  Region both;
  for (int axis = 0; axis < 3; ++axis) {
    both.begin[axis] = std::min(a.begin[axis], b.begin[axis]);
    both.end[axis] = std::max(a.end[axis], b.end[axis]);
  }
  return both;
}

// Grown by `distance` pixels, and kept within `limits`.
Region grown_within(Region region, double distance, const Region& limits, const Grid& grid) {
  const features::PerAxis spacing = features::relative_spacing(grid);
  for (int axis = 0; axis < 3; ++axis) {
    const auto more = static_cast<Index>(std::ceil(distance / spacing[axis]));
    region.begin[axis] =
        std::clamp(region.begin[axis] - more, limits.begin[axis], limits.end[axis] - 1);
    region.end[axis] =
        std::clamp(region.end[axis] + more, region.begin[axis] + 1, limits.end[axis]);
  }
  return region;
}

// In the mask's pixels. An empty mask has no size of its own, and takes that of its grid.
double reach_of(const Mask& mask, const CorrectionOptions& options, Context& context) {
  const Grid& grid = mask.grid();
  const Region region =
      options.box != nullptr
          ? features::box_on(grid, *options.box)
          : features::bounds_of(mask, true, context).value_or(features::whole(grid));
  const features::PerAxis spacing = features::relative_spacing(grid);
  const auto side = [&](int axis) {
    return (region.end[axis] - region.begin[axis]) * spacing[axis];
  };
  return options.reach * std::hypot(side(0), side(1), grid.depth() > 1 ? side(2) : 0);
}

// The part of a stroke that contradicts a mask.
struct Contradiction {
  std::int32_t stroke = 0;
  bool for_object = false;
  Index area = 0;
  Region bounds{};
  double share = 0;  // Of the stroke's pixels.
};

// Of the strokes that have pixels for which `wrong(x, row)`, those with the most.
template <class Wrong>
std::vector<Contradiction> contradictions(const Labels& strokes, const Mask& mask, std::size_t most,
                                          const Wrong& wrong) {
  const Grid& grid = strokes.grid();
  std::map<std::int32_t, Contradiction> found;
  std::map<std::int32_t, Index> drawn;
  for (Index row = 0; row < grid.rows(); ++row) {
    const Index y = row % grid.height();
    const Index z = row / grid.height();
    for (Index x = 0; x < grid.width(); ++x) {
      const std::int32_t stroke = strokes.at(x, row);
      if (stroke == 0) continue;
      ++drawn[stroke];
      if (!wrong(x, row)) continue;
      const Region pixel{{x, y, z}, {x + 1, y + 1, z + 1}};
      Contradiction& own = found[stroke];
      own = {stroke, !mask.at(x, row), own.area + 1,
             own.area > 0 ? hull_of(own.bounds, pixel) : pixel};
    }
  }
  std::multimap<Index, Contradiction, std::greater<>> by_area;
  for (auto& [stroke, one] : found) {
    one.share = static_cast<double>(one.area) / static_cast<double>(drawn[stroke]);
    by_area.emplace(one.area, one);
  }
  std::vector<Contradiction> largest;
  for (const auto& [area, one] : by_area) {
    if (largest.size() < most) largest.push_back(one);
  }
  return largest;
}

struct CorrectionScene {
  Mask mask;
  Planes<float> probability;
  Features look;
  Seeds marks;
  Labels strokes;  // Each has a number of its own.
  Mask in_box;
  double reach;
};

// What changes sides for one stroke, on a crop of the scene.
Mask settle_claim(const CorrectionScene& scene, const Contradiction& claim, const Region& limits,
                  KnownRegions& known, Context& context) {
  const Grid& all = scene.mask.grid();
  const Grid grid =
      features::cropped(all, grown_within(claim.bounds, sight * scene.reach + 2, limits, all));
  const auto crop = [&](const auto& planes) { return features::resample(planes, grid, context); };
  const auto where = [&](const auto& test) { return tabulated<Mask>(grid, context, test); };
  const Mask mask = crop(scene.mask);
  const Mask in_box = crop(scene.in_box);
  const Labels strokes = crop(scene.strokes);
  const Labels marks = crop(Labels(scene.marks, context));
  const auto belief_in = [&](bool is_object) {
    const Features probability = crop(scene.probability);
    return tabulated<Planes<float>>(grid, context, [&](Index x, Index row) {
      return is_object ? probability.at(x, row) : 1 - probability.at(x, row);
    });
  };

  const Mask opposed =
      where([&](Index x, Index row) { return mask.at(x, row) != claim.for_object; });
  const Mask open =
      where([&](Index x, Index row) { return opposed.at(x, row) && in_box.at(x, row); });
  const Mask stroke = where(
      [&](Index x, Index row) { return open.at(x, row) && strokes.at(x, row) == claim.stroke; });
  const Value claimed = Value::list({to_value(claim.for_object), to_value(claim.share),
                                     stroke.value(), open.value(), opposed.value()});
  const Mask taken = known.region(claimed, [&] {
    return region_of_stroke(
        {crop(scene.look), belief_in(claim.for_object), opposed, open, stroke, claim.share},
        scene.reach, context);
  });

  const auto take_back = [&](const Mask& own) {
    const Features look = crop(scene.look);
    const auto pair = tabulated<Seeds>(grid, context, [&](Index x, Index row) {
      return own.at(x, row) ? object : background * static_cast<int>(stroke.at(x, row));
    });
    const Mask nearer = nearest_mark(look, pair, false, context);
    return region_of_stroke(
        {look, belief_in(!claim.for_object),
         where([&](Index x, Index row) { return taken.at(x, row) || !opposed.at(x, row); }),
         where([&](Index x, Index row) { return taken.at(x, row) && nearer.at(x, row); }), own},
        scene.reach, context);
  };
  const std::int32_t rival = claim.for_object ? background : object;
  const auto objections = contradictions(strokes, mask, most_objections, [&](Index x, Index row) {
    return taken.at(x, row) && marks.at(x, row) == rival;
  });
  std::vector<std::optional<Mask>> backs(objections.size());
  context.parallel_for(std::ssize(backs), 1, [&](Index i, Index /*end*/) {
    const Mask own = where([&](Index x, Index row) {
      return taken.at(x, row) && strokes.at(x, row) == objections[i].stroke;
    });
    backs[i] = known.region(Value::list({own.value(), claimed}), [&] { return take_back(own); });
  });
  return where([&](Index x, Index row) {
    return taken.at(x, row) &&
           std::ranges::none_of(backs, [&](const auto& back) { return back->at(x, row); });
  });
}

}  // namespace

Grid grid_for_correction(const Mask& mask, const Seeds& marks, const CorrectionOptions& options,
                         Context& context) {
  const Grid& grid = mask.grid();
  if (grid.rank() != marks.grid().rank() || grid.size() == 0) {
    throw Error("'mask' is ", grid.size_text(), ", and cannot be laid over an image of ",
                marks.grid().size_text(), ".");
  }
  const features::Placement maps = features::placement(marks.grid(), grid);
  std::optional<Region> marked = features::bounds_of(marks, object, context);
  if (options.box != nullptr) {
    const Region box = options.box->on(marks.grid());
    marked = hull_of(marked.value_or(box), box);
  }
  Region image;
  Region wanted = features::whole(grid);
  for (int axis = 0; axis < 3; ++axis) {
    const auto down = [&](Index at) {
      return static_cast<Index>(std::floor(maps[axis](at) + 1e-6));
    };
    const auto up = [&](Index at) { return static_cast<Index>(std::ceil(maps[axis](at) - 1e-6)); };
    image.begin[axis] = up(0);
    image.end[axis] = down(features::whole(marks.grid()).end[axis]);
    if (!marked) continue;
    wanted.begin[axis] = std::min<Index>(0, down(marked->begin[axis]));
    wanted.end[axis] = std::max(wanted.end[axis], up(marked->end[axis]));
  }
  // Without a box, a stroke at the grid's edge reaches and sees beyond it.
  const double more = options.box != nullptr ? 0 : sight * reach_of(mask, options, context) + 8;
  const Grid wide = features::cropped(grid, grown_within(wanted, more, image, grid));
  return features::scaled_grid(wide, 1, most_correction_cells);
}

Mask correct_mask(const Mask& mask, const Planes<float>* probability, const Features& look,
                  const Seeds& marks, const CorrectionOptions& options, KnownRegions& known,
                  Context& context) {
  const Grid& grid = mask.grid();
  require_same_shape(look.grid(), "features", grid, "mask");
  require_same_shape(marks.grid(), "seeds", grid, "mask");
  if (probability != nullptr) require_same_shape(probability->grid(), "probability", grid, "mask");
  require_up_to(marks, object, "seeds", context);
  if (grid.size() == 0) return mask;
  const Region box =
      options.box != nullptr ? features::box_on(grid, *options.box) : features::whole(grid);
  const CorrectionScene scene{
      mask,
      tabulated<Planes<float>>(grid, context,
                               [&](Index x, Index row) {
                                 const float guess = mask.at(x, row) ? 0.9F : 0.1F;
                                 return probability != nullptr
                                            ? std::fmin(std::fmax(probability->at(x, row), 0.0F),
                                                        1.0F)
                                            : guess;
                               }),
      look,
      marks,
      regions::connected_parts(marks, {}, regions::Touch::corners, context).paint(context).labels,
      tabulated<Mask>(grid, context,
                      [&](Index x, Index row) {
                        return x >= box.begin[0] && x < box.end[0] && box.crosses_row(row, grid);
                      }),
      reach_of(mask, options, context)};

  known.begin(Value::list(
      {look.value(), Features(scene.probability, context).value(), to_value(scene.reach)}));

  const auto claims = contradictions(scene.strokes, mask, most_claims, [&](Index x, Index row) {
    return scene.in_box.at(x, row) && mask.at(x, row) != (marks.at(x, row) == object);
  });
  const Region limits = grown_within(box, 3, features::whole(grid), grid);
  std::vector<std::optional<Mask>> changes(claims.size());
  context.parallel_for(std::ssize(claims), 1, [&](Index i, Index /*end*/) {
    changes[i] =
        features::resample(settle_claim(scene, claims[i], limits, known, context), grid, context);
  });
  return tabulated<Mask>(grid, context, [&](Index x, Index row) {
    if (marks.at(x, row) != unmarked) return marks.at(x, row) == object;
    return mask.at(x, row) !=
           std::ranges::any_of(changes, [&](const auto& change) { return change->at(x, row); });
  });
}

}  // namespace kerf::select
