// Tells reliable raters from those who answer at random, by variational EM (Neal and Hinton 1998).
// Raises a lower bound of
//   log integral over truths of
//     prod_rater (share * p(answers | truths) + (1 - share) * p(answers)).
#pragma once

#include "nodes/mixture/em.h"
#include "nodes/mixture/fusion/ratings.h"

namespace kerf::mixture {

struct FusedRatings {
  Table consensus;    // item, rating, uncertainty, ratings
  Table reliability;  // rater, reliability, ratings
  History history;    // In nats a rating, above a model in which everybody answers at random.
};

FusedRatings fuse_ratings(const Ratings& ratings, const EmOptions& options, Context& context);

}  // namespace kerf::mixture
