// A labelling that changes one pixel at a time, given the labels of that pixel's neighbours. Pixels
// that share no edge change together, in vectors and on threads.
#pragma once

#include "nodes/inference/solver.h"

namespace kerf::inference {

struct SiteSweep {
  // At 0 a pixel moves to its cheapest label, if that is cheaper than its own. Above 0 it draws a
  // label with a probability in proportion to exp(-cost / temperature).
  double temperature = 0;
  std::uint64_t key = 0;  // Decides every random number, whichever thread draws it.
  bool tally = false;     // Whether those probabilities are added to the tallies.
};

class SiteUpdates {
 public:
  virtual ~SiteUpdates() = default;

  // Visits every pixel once.
  virtual void sweep(const SiteSweep& sweep, Context& context) = 0;
  virtual Labels labels(Context& context) const = 0;
  // The tallies times `factor`, with a channel for each label.
  virtual Planes<float> tallies(double factor, Context& context) const = 0;
};

// In floats, for an energy that fits_planes().
std::unique_ptr<SiteUpdates> grid_updates(const Energy& energy, const Labels& start,
                                          Context& context);

// In doubles, for any. A pixel chooses among the labels that break the fewest forbidden pairs.
std::unique_ptr<SiteUpdates> graph_updates(const Energy& energy, const Labels& start,
                                           Context& context);

}  // namespace kerf::inference
