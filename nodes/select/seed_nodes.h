// Carrying marks to an energy, and its labels back.
#pragma once

#include <kerf/node.h>

#include "nodes/select/hints.h"
#include "nodes/select/numbering.h"
#include "nodes/select/sharpen/snap.h"
#include "nodes/select/shrink.h"

namespace kerf::select {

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

struct Snap {
  static constexpr About about{
      "snap",
      "Moves the boundaries between labels onto an image's edges, by a minimum cut in a band along "
      "them. Each pixel there chooses between its label and a neighbouring one, by their colours "
      "around it. Coarse labels are enlarged in steps, with a cut at each."};
  In<Labels> given{"labels", "On the features' grid, or a coarser one over the same ground."};
  In<Features> features{"features", "Colours, or any other features."};
  In<Seeds> fixed{"fixed", "Where it is k + 1, the pixel gets label k.", optional};
  In<double> radius{"radius",
                    "How far a boundary may move in a step, in pixels of the grid before.",
                    SnapOptions{}.radius, Range{0, 1000}};
  In<double> gamma{"gamma", "What a boundary costs between equal neighbours, in nats.",
                   SnapOptions{}.gamma, Range{0, 1e6}};
  Out<Labels> labels{"labels", "On the features' grid.", new_grid};

  void run(Context& context) {
    labels = snap(*given, *features, {*radius, *gamma, fixed.get()}, context);
  }
};

struct ByRank {
  static constexpr About about{"by_rank",
                               "Picks one whole number for a picture, and another for a volume."};
  In<Field> like{"like", "The picture or volume. A single slice is a picture."};
  In<Index> picture{"picture", "The number for a picture or a table."};
  In<Index> volume{"volume", "The number for a volume."};
  Out<Index> number{"number", "One of the two."};

  void run(Context& /*context*/) { number = like->grid().depth() > 1 ? *volume : *picture; }
};

using SeedNodes = Nodes<ReadMarks, Compact, RestoreNumbers, Shrink, SeparateMarks, Snap, ByRank>;

}  // namespace kerf::select
