// A small white sheet on which to draw smooth dots, lines and numbers.
#pragma once

#include "nodes/refine/pictures/label_colors.h"

namespace kerf::refine {

// In pixels, with y downwards. The first pixel's centre is at 0, 0.
struct Spot {
  double x;
  double y;
};

struct Pen {
  Color color;
  double width;
  double opacity = 1;
};

class Sketch {
 public:
  Sketch(Index width, Index height, Context& context);

  // Nothing is drawn outside this rectangle from now on.
  void clip(Spot top_left, Spot bottom_right);

  void line(Spot from, Spot to, const Pen& pen);
  void dot(Spot at, const Pen& pen) { line(at, at, pen); }
  void path(std::span<const Spot> spots, const Pen& pen);
  // The pixels whose centres it covers.
  void rectangle(Spot top_left, Spot bottom_right, Color color);
  // Digits and  + - . % e C H P.  `anchor` is 0 if `at` is the text's left end, and 1 if its right.
  void text(std::string_view text, Spot at, double anchor, Color color);

  Image image() const { return Image(sheet_); }

 private:
  template <class Coverage>
  void shade(Spot top_left, Spot bottom_right, Color color, const Coverage& coverage);

  Field sheet_;
  Spot first_{0, 0};
  Spot last_;
};

}  // namespace kerf::refine
