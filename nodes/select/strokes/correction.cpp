#include "nodes/select/strokes/correction.h"

#include <algorithm>
#include <cmath>

#include "nodes/features/resample.h"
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

// Who of two strokes is nearer need be known only roughly.
constexpr Index cells_for_nearness = 2048;

Region hull_of(const Region& a, const Region& b) {
  Region both;
  for (int axis = 0; axis < 3; ++axis) {
    both.begin[axis] = std::min(a.begin[axis], b.begin[axis]);
    both.end[axis] = std::max(a.end[axis], b.end[axis]);
  }
  return both;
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

struct Stroke {
  bool for_object;
  std::vector<Cell> cells;
  double share = 1;  // Of all that was drawn, the part that is `cells`.
};

std::vector<Stroke> strokes_in(const Seeds& marks, Context& context) {
  const Grid& grid = marks.grid();
  const regions::Parts parts =
      regions::connected_parts(marks, {}, regions::Touch::corners, context);
  std::vector<Stroke> strokes(parts.count);
  for (Index row = 0; row < grid.rows(); ++row) {
    parts.runs.in_row(row, [&](std::int32_t run, Index begin, Index end) {
      if (parts.of_run[run] == 0) return;
      Stroke& stroke = strokes[parts.of_run[run] - 1];
      stroke.for_object = marks.at(begin, row) == object;
      for (Index x = begin; x < end; ++x) {
        stroke.cells.push_back({x, row % grid.height(), row / grid.height()});
      }
    });
  }
  return strokes;
}

// Of the strokes that have cells for which `wrong(stroke, cell)`, those cells of those with most.
template <class Wrong>
std::vector<Stroke> disputed(const std::vector<Stroke>& strokes, std::size_t most,
                             const Wrong& wrong) {
  std::vector<Stroke> found;
  for (const Stroke& stroke : strokes) {
    std::vector<Cell> cells;
    std::ranges::copy_if(stroke.cells, std::back_inserter(cells),
                         [&](Cell cell) { return wrong(stroke, cell); });
    const double share = static_cast<double>(cells.size()) / stroke.cells.size();
    if (!cells.empty()) found.push_back({stroke.for_object, std::move(cells), share});
  }
  std::ranges::stable_sort(found, std::greater(), [](auto& one) { return one.cells.size(); });
  found.resize(std::min(found.size(), most));
  return found;
}

// A mask on a crop, as the cells of the whole grid see it.
class Patch {
 public:
  Patch(const Mask& mask, const Grid& all) : mask_(mask), corner_(corner_of(mask.grid(), all)) {}

  // Null beyond the crop.
  bool* find(Cell cell) {
    const Cell extent = mask_.grid().extent();
    for (int axis = 0; axis < 3; ++axis) {
      cell[axis] -= corner_[axis];
      if (cell[axis] < 0 || cell[axis] >= extent[axis]) return nullptr;
    }
    return &mask_.at(cell[0], cell[2] * extent[1] + cell[1]);
  }
  bool has(Cell cell) { return find(cell) != nullptr && *find(cell); }

 private:
  Mask mask_;
  Cell corner_;
};

struct Correction {
  // What changes sides for one stroke, on a crop.
  Mask settle(const Stroke& claim) const {
    const Mask taken = known.get({claim.cells, claim.share, {}}, [&] { return take(claim); });
    Patch patch(taken, mask.grid());
    const auto objections = disputed(strokes, most_objections, [&](const Stroke& other, Cell cell) {
      return other.for_object != claim.for_object && patch.has(cell);
    });
    std::vector<std::optional<Mask>> backs(objections.size());
    context.parallel_for(std::ssize(backs), 1, [&](Index i, Index /*end*/) {
      backs[i] = known.get({claim.cells, claim.share, objections[i].cells},
                           [&] { return take_back(objections[i], claim, taken); });
    });
    return where(taken.grid(), [&](Index x, Index row) {
      return taken.at(x, row) &&
             std::ranges::none_of(backs, [&](const auto& back) { return back->at(x, row); });
    });
  }

  Mask take(const Stroke& claim) const {
    const Mask opposed = opposed_to(claim);
    const Grid& grid = opposed.grid();
    const Mask allowed = recropped(in_box, grid, context);
    const Mask open =
        where(grid, [&](Index x, Index row) { return opposed.at(x, row) && allowed.at(x, row); });
    return region_of_stroke(
        {look, probability, opposed, open, drawn(claim, grid), claim.for_object, claim.share},
        reach, context);
  }

  // It can have only what is nearer to it than to the claim. The result is on the crop of `taken`.
  Mask take_back(const Stroke& objection, const Stroke& claim, const Mask& taken) const {
    const Grid& grid = taken.grid();
    const Mask own = drawn(objection, grid);
    const Mask rival = drawn(claim, grid);
    const auto pair = tabulated<Seeds>(grid, context, [&](Index x, Index row) {
      return own.at(x, row) ? object : background * static_cast<int>(rival.at(x, row));
    });
    const Mask nearer = nearest_mark(recropped(look, grid, context), pair,
                                     {.max_cells = cells_for_nearness}, context);
    const Mask open =
        where(grid, [&](Index x, Index row) { return taken.at(x, row) && nearer.at(x, row); });
    const Mask before = opposed_to(claim);
    const Mask gained = recropped(taken, before.grid(), context);
    const Mask opposed = where(
        before.grid(), [&](Index x, Index row) { return gained.at(x, row) || !before.at(x, row); });
    const Dispute dispute{look, probability, opposed, open, own, objection.for_object};
    return recropped(region_of_stroke(dispute, reach, context), grid, context);
  }

  // The other side of the mask, on the crop that a stroke sees.
  Mask opposed_to(const Stroke& stroke) const {
    Region bounds{stroke.cells[0], stroke.cells[0]};
    for (const auto& [x, y, z] : stroke.cells) {
      bounds = hull_of(bounds, {{x, y, z}, {x + 1, y + 1, z + 1}});
    }
    const Grid& all = mask.grid();
    const Grid grid = features::cropped(all, grown_within(bounds, reach + stroke_sight, seen, all));
    const Mask set = recropped(mask, grid, context);
    return where(grid, [&](Index x, Index row) { return set.at(x, row) != stroke.for_object; });
  }

  // The crop holds all of the stroke.
  Mask drawn(const Stroke& stroke, const Grid& crop) const {
    Mask made = where(crop, [](Index, Index) { return false; });
    Patch patch(made, mask.grid());
    for (const Cell& cell : stroke.cells) *patch.find(cell) = true;
    return made;
  }

  template <class Test>
  Mask where(const Grid& grid, const Test& test) const {
    return tabulated<Mask>(grid, context, test);
  }

  Mask mask;
  Features look;
  Planes<float> probability;
  Mask in_box;
  Region seen;  // The box and a rim.
  double reach;
  std::vector<Stroke> strokes;
  KnownRegions& known;
  Context& context;
};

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
  const double more =
      options.box != nullptr ? 0 : reach_of(mask, options, context) + stroke_sight + 8;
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
  const auto in_box = tabulated<Mask>(grid, context, [&](Index x, Index row) {
    return box.crosses_row(row, grid) && x >= box.begin[0] && x < box.end[0];
  });
  const auto belief = tabulated<Planes<float>>(grid, context, [&](Index x, Index row) {
    if (probability == nullptr) return mask.at(x, row) ? 0.9F : 0.1F;
    return probability->at(x, row) > 0 ? std::min(probability->at(x, row), 1.0F) : 0;  // Or NaN.
  });
  const Correction correction{mask,
                              look,
                              belief,
                              in_box,
                              grown_within(box, 3, features::whole(grid), grid),
                              reach_of(mask, options, context),
                              strokes_in(marks, context),
                              known,
                              context};
  known.begin(Value::list({mask.value(), look.value(), Features(belief, context).value(),
                           in_box.value(), to_value(correction.reach)}));

  const auto claims = disputed(correction.strokes, most_claims, [&](const Stroke& stroke, Cell at) {
    const Index row = at[2] * grid.height() + at[1];
    return in_box.at(at[0], row) && mask.at(at[0], row) != stroke.for_object;
  });
  std::vector<std::optional<Mask>> changes(claims.size());
  context.parallel_for(std::ssize(claims), 1,
                       [&](Index i, Index /*end*/) { changes[i] = correction.settle(claims[i]); });

  Mask corrected = recropped(mask, grid, context);
  for (std::size_t i = 0; i < claims.size(); ++i) {
    const Mask& change = *changes[i];
    const Cell corner = corner_of(change.grid(), grid);
    const Index height = change.grid().height();
    for (Index row = 0; row < change.grid().rows(); ++row) {
      const Index y = corner[1] + row % height;
      bool* to = corrected.row((corner[2] + row / height) * grid.height() + y) + corner[0];
      for (Index x = 0; x < change.grid().width(); ++x) {
        if (change.at(x, row)) to[x] = claims[i].for_object;
      }
    }
  }
  impose_marks(marks, corrected, context);
  return corrected;
}

}  // namespace kerf::select
