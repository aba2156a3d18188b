// Nodes that make and correct a cut-out from strokes.
#pragma once

#include <kerf/node.h>

#include "nodes/features/bounds.h"
#include "nodes/features/placement.h"
#include "nodes/features/resample.h"
#include "nodes/select/strokes/completion.h"
#include "nodes/select/strokes/correction.h"

namespace kerf::select {

struct CompleteMarks {
  static constexpr About about{
      "complete",
      "Guesses marks for a side of a cut-out that has none. The object is what stands out most "
      "from the background's marks and the border, within those marks if they surround anything. "
      "The background is the part of the border that is least like the object."};
  In<Seeds> given{"seeds", "2 on the object and 1 on the background."};
  In<Features> features{"features", "Colours, on the same grid."};
  Out<Seeds> seeds{"seeds", "With the guesses, which are for learning from and not constraints."};

  void run(Context& context) { seeds = complete_marks(*given, *features, context); }
};

struct MarkBorder {
  static constexpr About about{
      "mark_border", "Marks the border as background, but for where the object seems to reach it."};
  In<Seeds> given{"seeds", "2 on the object and 1 on the background."};
  In<Unary> unary{"unary", "The costs of the background and the object."};
  Out<Seeds> seeds{"seeds",
                   "With 1 on each unmarked pixel of the border where label 0 is cheaper."};

  void run(Context& context) { seeds = mark_border(*given, *unary, context); }
};

struct BoxAround {
  static constexpr About about{"box_around", "Finds a box around all that is set in a mask."};
  In<Mask> mask{"mask", "On an image's grid or a thumbnail's. If it is empty, all of it counts."};
  In<double> margin{"margin", "What to add on each side, as a share of the longest side.", 0,
                    Range{0, 1e6}};
  In<Index> padding{"padding", "What to add besides, in the mask's pixels.", 0, Range{0, 1 << 30}};
  Out<Box> box{"box", "In percentages of the image, beyond which it does not reach."};

  void run(Context& context) {
    const Grid& grid = mask->grid();
    const Grid image = features::image_grid(grid);
    const Region set = features::bounds_of(*mask, true, context).value_or(features::whole(grid));
    const auto side = [&](int axis) { return set.end[axis] - set.begin[axis]; };
    const double more = *margin * std::max({side(0), side(1), side(2)}) + *padding;
    const features::Placement maps = features::placement(grid, image);
    const Index rank = grid.rank();
    Box made{std::vector<double>(2 * rank), std::vector<std::uint8_t>(2 * rank, 1)};
    for (int axis = 0; axis < rank; ++axis) {
      const auto percent = [&](double at) {
        return std::clamp(100 * maps[axis](at) / features::whole(image).end[axis], 0.0, 100.0);
      };
      made.bounds[axis] = percent(set.begin[axis] - more);
      made.bounds[rank + axis] = percent(set.end[axis] + more) - made.bounds[axis];
    }
    box = made;
  }
};

struct CorrectionInputs {
  In<Box> box{"box", "On the image. Outside it only the marked pixels change.", optional};
  In<double> reach{"reach",
                   "How far a stroke has an effect, as a share of the diagonal of the box, or else "
                   "of that around the mask.",
                   CorrectionOptions{}.reach, Range{0, 1000}};

  CorrectionOptions options() const { return {box.get(), *reach}; }
};

struct Widen {
  static constexpr About about{
      "widen",
      "Adds clear cells to a mask's grid, until it covers all that select.correct can change. The "
      "old cells stay as they are, unless there would be over a million."};
  In<Mask> given{"mask", "On an image's grid or a thumbnail's."};
  In<Seeds> seeds{"seeds", "On the image: 2 on the object."};
  CorrectionInputs limits;
  Out<Whole<Mask>> mask{"mask", "On the new grid.", new_grid};

  void run(Context& context) {
    const Grid grid = grid_for_correction(*given, *seeds, limits.options(), context);
    // While it stays the very same value, a kept run repeats nothing that is made of it.
    auto& known = context.scratch<Memo<int, Value>>();
    known.begin(Value::list({given->value(), grid.value()}));
    mask = Whole<Mask>(
        known.get(0, [&] { return features::resample(*given, grid, context).value(); }));
  }
};

struct CorrectMask {
  static constexpr About about{
      "correct",
      "Gives each stroke that contradicts a mask the region around it that looks like it, by a "
      "minimum cut of its own. Nothing changes beyond a stroke's reach, whatever other strokes "
      "there are. Of over 64 such strokes, the smallest change only their own pixels."};
  In<Mask> given{"mask", "What to correct: a thumbnail of some 65,000 pixels suits it best."};
  In<Features> features{"features", "On the same grid: colours in about the units of L*a*b*."};
  In<Seeds> seeds{"seeds", "On the same grid: 2 on the object and 1 on the background."};
  In<Field> probability{"probability", "On the same grid: the object's, from 0 to 1.", optional};
  CorrectionInputs limits;
  Out<Mask> mask{"mask", "It agrees with every mark."};

  void run(Context& context) {
    std::optional<Planes<float>> belief;
    if (probability) belief.emplace(*probability, context);
    mask = correct_mask(*given, belief ? &*belief : nullptr, *features, *seeds, limits.options(),
                        context.scratch<KnownRegions>(), context);
  }
};

using StrokeNodes = Nodes<CompleteMarks, MarkBorder, BoxAround, Widen, CorrectMask>;

}  // namespace kerf::select
