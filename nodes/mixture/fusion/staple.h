// STAPLE (Warfield, Zou and Wells 2004) for any number of labels. Finds a local maximum of
//   sum_p log sum_truth prior[truth] * prod_rater confusion[rater][truth][vote of rater at p].
#pragma once

#include "nodes/mixture/em.h"
#include "nodes/mixture/fusion/ballots.h"

namespace kerf::mixture {

// With more labels than this, a pixel's truth is sought only among those that it got a vote for.
// Time and memory then follow the labels that meet, not the square of their number.
inline constexpr Index most_labels_tried = 32;

// How many pixels of a true label a rater gave a label, as expected under the model.
struct Confusion {
  Index rater;
  std::int32_t truth;  // As in the images.
  std::int32_t vote;
  double pixels;
  double share;  // Of the true label's pixels.
};

struct FusedLabels {
  std::vector<std::int32_t> consensus;  // For each ballot, the likeliest label
  std::vector<float> confidence;        // and its probability.
  std::vector<Confusion> confusions;    // By rater, vote and truth. Those of no pixel are left out.
  History history;                      // The log-likelihood of a pixel, in nats.
};

// Starts from each label's share of a pixel's votes.
FusedLabels staple(const Ballots& ballots, const EmOptions& options, Context& context);

}  // namespace kerf::mixture
