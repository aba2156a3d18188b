// Nodes that make unary terms from models and numbers, and that work on them pixel by pixel.
#pragma once

#include <kerf/node.h>

#include "nodes/energy/add.h"
#include "nodes/energy/classifier.h"
#include "nodes/energy/constraints.h"
#include "nodes/energy/likelihood.h"
#include "nodes/energy/probability.h"
#include "nodes/mixture/gaussians/saved_mixture.h"

namespace kerf::energy {

struct Likelihood {
  static constexpr About about{
      "likelihood",
      "Charges each label the negative log of its mixture's density. A cost is finite however far "
      "a sample is from the model, and 1e6 for a model that has no components."};
  In<Features> samples{"samples", "Features of the kind from which the models were learned."};
  In<std::vector<mixture::SavedMixture>> models{"models", "One Gaussian mixture for each label."};
  In<Seeds> fixed{"fixed", "Where it is k + 1, every label but k costs infinity.", optional};
  Out<Unary> unary{"unary", "The cost of each label at every pixel, in nats."};

  void run(Context& context) {
    unary = likelihood(*samples, mixture::mixtures_in(*models), fixed.get(), context);
  }
};

struct FromClassifier {
  static constexpr About about{
      "classifier",
      "Charges each label the negative log of its probability, by any classifier or a prior map. A "
      "pixel's probabilities are scaled to sum to 1, and are equal where all are 0."};
  In<Image> scores{"scores", "A channel for each label, or one channel for label 1 of two."};
  In<std::string> kind{"kind", "What the scores are. Logits go through a softmax.", "probability",
                       OneOf{"probability|logit"}};
  In<double> floor{"floor", "The least probability. At 0, a probability of 0 forbids its label.",
                   ClassifierOptions{}.floor, Range{0, 1}};
  In<double> white{"white", "The stored number that means certainty, if not the usual white.",
                   optional, Range{0}};
  Out<Unary> unary{"unary", "The cost of each label at every pixel, in nats."};

  void run(Context& context) {
    unary = classifier_costs(*scores, {*kind == "logit", *floor, white.as_optional()}, context);
  }
};

struct FromPrior {
  static constexpr About about{"prior",
                               "Charges each label the negative log of its share, at every pixel."};
  In<Field> like{"like", "Anything of the size wanted."};
  In<std::vector<double>> shares{"shares", "How common each label is. 0 forbids it.", Range{0}};
  Out<Unary> unary{"unary", "The cost of each label at every pixel, in nats."};

  void run(Context& context) { unary = prior_costs(like->grid(), *shares, context); }
};

struct Constrain {
  static constexpr About about{
      "constrain",
      "Ties pixels to labels. It is an error to tie one to a label that is already forbidden."};
  In<Seeds> fixed{"fixed", "Where it is k + 1, every label but k costs infinity."};
  In<Unary> unary{"unary", "The other costs. Absent, they are 0.", optional};
  In<int> count{"count", "How many labels there are, if no 'unary' says so.", 2, Range{1, 65536}};
  Out<Unary> constrained{"unary", "The costs with the constraints."};

  void run(Context& context) {
    constrained =
        constrain(unary ? *unary : free_labels(fixed->grid(), *count, context), *fixed, context);
  }
};

struct Add {
  static constexpr About about{"add",
                               "Adds one unary term to another, with a weight. A label that either "
                               "forbids stays forbidden, whatever the weight."};
  In<Unary> a{"a", "The first term."};
  In<Unary> b{"b", "The second term, with the same size and labels."};
  In<double> weight{"weight", "The factor of the second term.", 1, Range{-1e30, 1e30}};
  Out<Unary> unary{"unary", "The sum a + weight * b."};

  void run(Context& context) { unary = add(*a, *b, *weight, context); }
};

struct Probability {
  static constexpr About about{
      "probability",
      "Turns costs into the probability of one label, which is in proportion to exp(-cost)."};
  In<Unary> unary{"unary", "The cost of each label at every pixel, in nats."};
  In<int> label{"label", "Which label. In a cut-out, 1 is the object.", 1, Range{0}};
  Out<Image> probability{"probability", "From 0 to 1."};

  void run(Context& context) {
    probability = Image(probability_of(*unary, *label, context), false, Levels{0, 1});
  }
};

using UnaryNodes = Nodes<Likelihood, FromClassifier, FromPrior, Constrain, Add, Probability>;

}  // namespace kerf::energy
