// One answer from those of several raters.
#pragma once

#include "nodes/mixture/em_ports.h"
#include "nodes/mixture/fusion/confusion_tables.h"
#include "nodes/mixture/fusion/raters.h"
#include "nodes/mixture/look_up.h"

namespace kerf::mixture {

struct FuseRatings {
  static constexpr About about{
      "fuse_ratings",
      "Finds which raters answer at random, and each item's rating by the others. Reliable raters "
      "share one noise level; random ones are uniform over the ratings that occur."};
  In<Table> ratings{"ratings",
                    "A row for each item and a column for each rater, or a row for each rating "
                    "with the columns item, rater and rating. Gaps are allowed."};
  In<std::string> scale{"scale",
                        "Whether ratings are averaged or voted on. With auto, text and numbers of "
                        "only two values are categories.",
                        "auto", OneOf{"auto|numbers|categories"}};
  In<std::string> item{"item", "The column that names the items, if it is not found.", optional};
  In<std::string> rater{"rater", "The column that names the raters, if it is not found.", optional};
  In<std::string> rating{"rating", "The column of the ratings, if it is not found.", optional};
  EmPorts em{{200, 1e-7}};
  Out<Table> consensus{"consensus",
                       "For each item: its rating, the uncertainty (a standard deviation, or the "
                       "probability of another category) and how many ratings it has."};
  Out<Table> reliability{"reliability",
                         "For each rater: the probability of not answering at random, and how many "
                         "ratings there are to judge by."};
  Out<Array> history{"history", "A bound on the log-likelihood of a rating, round by round."};

  void run(Context& context) {
    const Scale kind = *scale == "auto"      ? Scale::automatic
                       : *scale == "numbers" ? Scale::numbers
                                             : Scale::categories;
    const RatingColumns columns{item ? *item : "", rater ? *rater : "", rating ? *rating : ""};
    const FusedRatings fused = fuse_ratings(ratings_in(*ratings, columns, kind), *em, context);
    consensus = fused.consensus;
    reliability = fused.reliability;
    history = Array::of(fused.history);
  }
};

struct FuseLabels {
  static constexpr About about{
      "fuse_labels",
      "Finds the true labels behind several label images, and how each rater errs (STAPLE). A "
      "number must mean the same in all of them. With more than 32 labels, a pixel gets one of "
      "those that a rater gave it."};
  In<std::vector<Labels>> labels{"labels", "One label image or mask for each rater."};
  In<Mask> mask{"mask", "Only the pixels where it is set take part.", optional};
  EmPorts em{{200, 1e-7}};
  Out<Labels> consensus{"consensus",
                        "The likeliest label, in the images' numbers; 0 outside the mask."};
  Out<Table> reliability{"reliability",
                         "For each rater: the share of a true label that is found, as a mean over "
                         "the labels; the accuracy over all pixels; and for two labels the "
                         "sensitivity and specificity."};
  Out<Image> confidence{"confidence", "The probability of the consensus, from 0 to 1."};
  Out<Table> confusion{"confusion", "How often each rater gives each label to each true one."};
  Out<Array> history{"history", "The log-likelihood of a pixel, round by round."};

  void run(Context& context) {
    const Ballots ballots = count_ballots(*labels, mask.get(), context);
    const FusedLabels fused = staple(ballots, *em, context);
    if (consensus.wanted()) consensus = look_up<Labels>(ballots.at, fused.consensus, 0, 0, context);
    if (confidence.wanted()) {
      confidence = Image(look_up<Planes<float>>(ballots.at, fused.confidence, 0, 0.0F, context),
                         false, Levels{0, 1});
    }
    reliability = reliability_table(*labels, ballots, fused.confusions);
    confusion = confusion_table(fused.confusions);
    history = Array::of(fused.history);
  }
};

using FusionNodes = Nodes<FuseRatings, FuseLabels>;

}  // namespace kerf::mixture
