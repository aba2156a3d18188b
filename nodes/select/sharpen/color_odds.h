// How much likelier a colour is on the object than on the background, over a whole level. It is
// learned from single pixels at that resolution, so it knows the background's own fine lines.
#pragma once

#include "nodes/mixture/histograms.h"
#include "nodes/select/sharpen/level.h"

namespace kerf::select {

class ColorOdds {
 public:
  ColorOdds(const Level& level, Context& context);

  // In nats.
  Planes<float> of(const Features& colors, Context& context) const;
  // From the lowest colour to the highest, in the channel where that is most.
  float spread() const { return spread_; }

 private:
  mixture::Histograms histograms_;
  std::vector<float> odds_;  // For each cell of each table.
  float spread_ = 0;
};

}  // namespace kerf::select
