// Carrying marks to an energy, and its labels back.
#pragma once

#include <kerf/node.h>

#include "nodes/select/hints.h"
#include "nodes/select/numbering.h"
#include "nodes/select/shrink.h"

namespace kerf::select {

struct MakeHints {
  static constexpr About about{
      "hints",
      "Turns a box, strokes or a trimap into hard constraints and a first guess. Strokes override "
      "the trimap, which overrides the box. Without a box, each pixel is guessed to side with the "
      "mark that it reaches over the least change of colour. Where nothing shows the background, "
      "the image's border is guessed to be it."};
  In<Image> like{"like", "The image that the hints are for."};
  In<Box> box{"box", "All that lies outside it is background.", optional};
  In<Strokes> strokes{"strokes",
                      "Green on the object and red on the background, painted on black, on white, "
                      "on a transparent layer or on a copy of the image.",
                      optional};
  In<Trimap> trimap{"trimap", "White is the object, black the background and all else unknown.",
                    optional};
  In<bool> required{"required", "Whether it is an error to give no box and no mark.", true};
  In<bool> transparent{"transparent", "Whether unmarked pixels of alpha 0 are background.", false};
  Out<Seeds> fixed{"fixed", "1 on certain background, 2 on the certain object and 0 elsewhere."};
  Out<Mask> guess{"guess", "A rough mask of the object, to learn its colours from."};

  void run(Context& context) {
    const Given given{box.get(), strokes.get(), trimap.get(), *required, *transparent};
    const Seeds marks = fix_marks(*like, given, context);
    fixed = marks;
    if (guess.wanted()) guess = first_guess(*like, box.get(), marks, context);
  }
};

struct ReadMarks {
  static constexpr About about{
      "marks", "Turns strokes or seeds into the hard constraints of a cut-out, without a guess."};
  In<Image> like{"like", "The image that the marks are for."};
  In<Strokes> strokes{"strokes", "Green on the object and red on the background.", optional};
  In<Seeds> seeds{"seeds", "2 on the object and 1 on the background. They override strokes.",
                  optional};
  In<bool> required{"required", "Whether it is an error to leave a side unmarked.", true};
  Out<Seeds> fixed{"fixed", "1 on certain background, 2 on the certain object and 0 elsewhere."};

  void run(Context& context) {
    fixed = read_marks(*like, strokes.get(), seeds.get(), *required, context);
  }
};

struct Compact {
  static constexpr About about{"compact",
                               "Numbers seeds 1, 2, 3... in their order, without a gap."};
  In<Seeds> given{"seeds", "Any numbers above 0, and 0 where unmarked."};
  In<Field> like{"like", "The image that they are for, whose spacing they take.", optional};
  Out<Seeds> seeds{"seeds", "With the new numbers."};
  Out<Array> numbers{"numbers", "For each label k, what seed k + 1 was."};

  void run(Context& context) {
    const CompactSeeds made = compact(*given, like ? like->grid() : given->grid(), context);
    seeds = made.seeds;
    numbers = Array::of(made.numbers);
  }
};

struct RestoreNumbers {
  static constexpr About about{"renumber", "Gives labels the numbers that their seeds had."};
  In<Labels> given{"labels", "From 0."};
  In<Array> numbers{"numbers", "One for each label, as from select.compact."};
  Out<Labels> labels{"labels", "With numbers[k] in the place of k."};

  void run(Context& context) {
    labels = restore_numbers(*given, numbers->to_vector<std::int32_t>(), context);
  }
};

struct Shrink {
  static constexpr About about{
      "shrink",
      "Moves seeds to a coarser grid whose cells are about square. A cell is marked if any of its "
      "pixels is, and of several seeds takes the one that marks the fewest pixels in all."};
  In<Seeds> given{"seeds", "The marks."};
  In<Index> max_pixels{"max_pixels", "The most cells.", 32768, Range{1}};
  In<Field> like{"like", "Take this value's grid instead: a thumbnail's, say.", optional};
  Out<Seeds> seeds{"seeds", "On the new grid.", new_grid};

  void run(Context& context) {
    const Grid grid = like ? like->grid() : coarse_grid(given->grid(), *max_pixels);
    seeds = shrink_seeds(*given, grid, context);
  }
};

struct SeparateMarks {
  static constexpr About about{
      "separate",
      "Divides each region into its unmarked pixels and those of each seed, so that no region is "
      "tied to two labels."};
  In<Labels> given{"regions", "Superpixels, say."};
  In<Seeds> seeds{"seeds", "The marks."};
  Out<Labels> regions{"regions", "The parts. Their numbers have gaps."};

  void run(Context& context) { regions = separate_marks(*given, *seeds, context); }
};

using SeedNodes = Nodes<MakeHints, ReadMarks, Compact, RestoreNumbers, Shrink, SeparateMarks>;

}  // namespace kerf::select
