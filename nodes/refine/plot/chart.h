// A sheet with two numbered axes and a grid, on which to plot.
#pragma once

#include "nodes/features/units.h"
#include "nodes/refine/plot/sketch.h"

namespace kerf::refine {

struct Axis {
  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }

  std::string title;
  features::Unit unit{};  // In which the ticks are numbered.
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();
};

class Chart : public Sketch {
 public:
  // `width` is in pixels. Each axis gains a margin.
  Chart(Axis x, Axis y, Index width, Context& context);

  Spot at(double x, double y) const;

 private:
  Axis x_;
  Axis y_;
  Spot top_left_;
  Spot bottom_right_;
};

}  // namespace kerf::refine
