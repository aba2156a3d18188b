#include <kerf/node.h>

#include "nodes/view/marks.h"

namespace kerf::view {
namespace {

struct Windowed {
  In<Field> like{"like", "The picture in whose pixels the box is."};
  In<Box> box{"box", "The part to show. Absent, all of it.", optional};
  In<int> step{"step", "The side of a cell, in pixels.", 1, Range{1}};

  Window window() const { return {like->grid(), box.get(), *step}; }
};

struct Pixels : Windowed {
  static constexpr About about{
      "pixels",
      "Shows a part of an image at the resolution of a screen, as the mean of each cell. A "
      "thumbnail lies in its place, and an image of another shape in the middle."};
  In<Image> image{"image", "In 8 bits, as refine.picture makes it."};
  Out<Image> picture{"picture", "In RGB, with alpha if the image has it or is of another size.",
                     new_grid};

  void run(Context& context) { picture = window_pixels(*image, window(), context); }
};

struct Runs : Windowed {
  static constexpr About about{
      "runs",
      "Shows a part of labels or a mask at the resolution of a screen, as the label in the middle "
      "of each cell. A thumbnail lies in its place."};
  In<Whole<Labels>> labels{"labels", "What to show."};
  Out<Array> runs{"runs", "(N, 2): where each run ends in its row, and its label, row by row."};

  void run(Context& context) { runs = window_runs(Field(labels->value()), window(), context); }
};

struct Marks : Windowed {
  static constexpr About about{
      "marks",
      "Paints the marks of kerf edit, each over those before it. The label 0 erases. In strokes "
      "and a trimap, 2 is the object and any other the background."};
  In<std::vector<Value>> marks{
      "marks",
      "Records: a `label` with the points of a `line` and its `width`, or the `runs` of view.runs "
      "for the whole picture, which keep their labels unless there is a `label`.",
      optional};
  Out<Seeds> seeds{"seeds", "The labels, and 0 where nothing is marked.", new_grid};
  Out<Strokes> strokes{"strokes", "Green and red on a transparent layer.", new_grid};
  Out<Trimap> trimap{"trimap", "White and black on grey.", new_grid};

  void run(Context& context) {
    const Window shown = window();
    std::vector<Mark> all;
    for (std::size_t i = 0; marks && i < marks->size(); ++i)
      all.emplace_back((*marks)[i], shown.picture, context);
    if (seeds.wanted()) seeds = paint_seeds(all, shown, context);
    if (strokes.wanted()) strokes = paint_strokes(all, shown, context);
    if (trimap.wanted()) trimap = paint_trimap(all, shown, context);
  }
};

}  // namespace

KERF_PLUGIN("view", KERF_VERSION, Pixels, Runs, Marks)

}  // namespace kerf::view
