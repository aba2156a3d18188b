#include "nodes/select/strokes/correction.h"

#include <algorithm>

#include "nodes/draw/shapes.h"
#include "nodes/select/marks.h"
#include "nodes/select/nearest_mark.h"
#include "nodes/select/numbering.h"
#include "nodes/select/strokes/stroke.h"
#include "nodes/select/strokes/stroke_region.h"

namespace kerf::select {
namespace {

// Each takes a cut, so of more strokes only the largest spread.
constexpr std::size_t most_claims = 64;
constexpr std::size_t most_objections = 8;

// Who of two strokes is nearer need be known only roughly.
constexpr Index cells_for_nearness = 2048;

struct Correction {
  // What changes sides for one stroke, on a crop.
  Mask settle(const Stroke& claim) const {
    const Mask taken = known.get({claim.cells, claim.share, {}}, [&] { return take(claim); });
    const auto objections =
        parts_within(strokes, !claim.for_object, taken, mask.grid(), most_objections);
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
        {look, probability, opposed, open, drawn(claim, grid, mask.grid(), context),
         claim.for_object, claim.share},
        reach, context);
  }

  // It can have only what is nearer to it than to the claim. The result is on the crop of `taken`.
  Mask take_back(const Stroke& objection, const Stroke& claim, const Mask& taken) const {
    const Grid& grid = taken.grid();
    const Mask own = drawn(objection, grid, mask.grid(), context);
    const Mask rival = drawn(claim, grid, mask.grid(), context);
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
    const Grid& all = mask.grid();
    const Grid grid =
        features::cropped(all, grown_within(bounds_of(stroke), reach + stroke_sight, seen, all));
    const Mask set = recropped(mask, grid, context);
    return where(grid, [&](Index x, Index row) { return set.at(x, row) != stroke.for_object; });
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

// Gives `side` to the cells of `mask` that are set in `part`, which is on a crop of its grid.
void paint(const Mask& part, bool side, Mask& mask) {
  const Grid& crop = part.grid();
  const auto [left, top, front] = corner_of(crop, mask.grid());
  for (Index row = 0; row < crop.rows(); ++row) {
    const Index z = front + row / crop.height();
    bool* to = mask.row(z * mask.grid().height() + top + row % crop.height()) + left;
    for (Index x = 0; x < crop.width(); ++x) to[x] = part.at(x, row) ? side : to[x];
  }
}

}  // namespace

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
  const Mask in_box = draw::block(grid, box, context);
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

  const auto disputed = tabulated<Mask>(grid, context, [&](Index x, Index row) {
    return marks.at(x, row) == (mask.at(x, row) ? background : object) && in_box.at(x, row);
  });
  const auto claims = parts_within(correction.strokes, {}, disputed, grid, most_claims);
  std::vector<std::optional<Mask>> changes(claims.size());
  context.parallel_for(std::ssize(claims), 1,
                       [&](Index i, Index /*end*/) { changes[i] = correction.settle(claims[i]); });

  Mask corrected = recropped(mask, grid, context);
  for (std::size_t i = 0; i < claims.size(); ++i)
    paint(*changes[i], claims[i].for_object, corrected);
  impose_marks(marks, corrected, context);
  return corrected;
}

}  // namespace kerf::select
