// Nodes that take another tool's idea of the object into a cut-out.
#pragma once

#include <kerf/node.h>

#include "nodes/features/finite.h"
#include "nodes/select/prior/prior.h"

namespace kerf::select {

struct ReadPrior {
  static constexpr About about{
      "prior",
      "Lays a rough mask or a probability image over an image, on a thumbnail's grid around the "
      "object that it shows."};
  In<Image> prior{"prior",
                  "A mask, probabilities or logits, of any size. Of a cut-out its alpha counts, of "
                  "two channels the second, and of colours the brightest.",
                  new_grid};
  In<Field> like{"like", "The image that it is stretched over."};
  In<Box> box{"box", "All that lies outside it is background.", optional};
  In<Index> max_pixels{"max_pixels", "The most pixels.", 70000, Range{1, 1 << 30}};
  Out<Image> probability{"probability", "From 0 to 1.", new_grid};
  Out<Mask> guess{"guess", "Set where that is above a half.", new_grid};
  Out<Seeds> fixed{"fixed", "1 outside the box, and 0 elsewhere.", new_grid};

  void run(Context& context) {
    const Prior read = read_prior(*prior, like->grid(), box.get(), *max_pixels, context);
    probability = Image(read.probability, false, Levels{0, 1});
    guess = read.guess;
    fixed = read.fixed;
  }
};

struct PriorCosts {
  static constexpr About about{
      "prior_costs",
      "Charges for going against a prior, the more the farther a pixel is from the prior's outline "
      "and the surer the prior is there. A cut that lies close to that outline makes the costs "
      "steep, and one that lies evenly inside or outside it moves them."};
  In<Image> probability{"probability", "That of the object, from 0 to 1, as from select.prior."};
  In<Mask> mask{"mask", "The best cut so far. Absent, the prior is taken to be loose.", optional};
  Out<Unary> unary{"unary", "The costs of background and object, in nats."};

  void run(Context& context) {
    const Planes<float> shares(*probability, context);
    features::require_finite(shares, nullptr, context);
    unary = prior_costs(shares, mask.get(), context);
  }
};

using PriorNodes = Nodes<ReadPrior, PriorCosts>;

}  // namespace kerf::select
