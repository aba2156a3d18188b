// Paints what a person has drawn, in order, in the three forms that pipelines take.
#pragma once

#include "nodes/view/window.h"

namespace kerf::view {

// A line with round ends, or an area. The label 0 erases.
struct Mark {
  // From a record of `label`, `line` and `width`, or of `runs` and perhaps `label`.
  Mark(const Value& record, const Grid& picture, Context& context);

  std::optional<std::int32_t> label;  // Without it, each run has its own.
  Points line;
  double width = 1;
  std::vector<std::int32_t> runs;  // As window_runs gives them for the whole picture. 0 is left.
  std::vector<Index> row_starts;   // In `runs`, with one more for the end.
};

// The label 2 is the object, and any other the background.
Strokes paint_strokes(std::span<const Mark> marks, const Window& window, Context& context);
Trimap paint_trimap(std::span<const Mark> marks, const Window& window, Context& context);
Seeds paint_seeds(std::span<const Mark> marks, const Window& window, Context& context);

}  // namespace kerf::view
