// Nodes that make terms from numbers, and that carry an energy to regions and back.
#pragma once

#include <kerf/node.h>

#include <cmath>

#include "nodes/energy/classifier.h"
#include "nodes/energy/connectivity_port.h"
#include "nodes/energy/constraints.h"
#include "nodes/energy/lattice.h"
#include "nodes/energy/pool.h"

namespace kerf::energy {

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
    ClassifierOptions options{*kind == "logit", *floor};
    if (white) options.white = *white;
    unary = classifier_costs(*scores, options, context);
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

struct PlainPotts {
  static constexpr About about{"potts",
                               "Charges neighbours with different labels gamma / distance, in "
                               "units of the grid's smallest spacing."};
  In<Field> like{"like", "Anything on the grid wanted."};
  In<double> gamma{"gamma", "What a boundary costs between nearest neighbours.", 1,
                   Range{-1e30, 1e30}};
  In<int> connectivity = connectivity_port(4);
  Out<Pairwise> pairwise{"pairwise", "The weight of every edge."};

  void run(Context& context) {
    pairwise = potts(like->grid(), *gamma, has_diagonals(*connectivity), context);
  }
};

struct PairwiseFromArrays {
  static constexpr About about{"pairwise", "Makes a pairwise term from arrays of any dtype."};
  In<Field> like{"like", "The unary term, or anything on its grid."};
  In<Array> weights{"weights",
                    "(E) with 'edges'. In 2-D, (2, H, W) or (4, H, W): each pixel's edge to the "
                    "right, down, down-right and down-left. In 3-D, (3, Z, H, W): +x, +y, +z. "
                    "Absent, they are 1, with 4 or 6 neighbours.",
                    optional};
  In<Array> edges{"edges", "(E, 2): the origin and target of each edge of a general graph.",
                  optional};
  In<Array> costs{"costs",
                  "(L, L), first indexed by the label at an edge's origin, or such a table after "
                  "the axes of the weights, for each edge. Absent, it is Potts.",
                  optional};
  Out<Pairwise> pairwise{"pairwise", "The term.", new_grid};

  void run(Context& context) {
    Pairwise made = pairwise_from(like->grid(), weights.get(), edges.get(), context);
    if (costs) made.costs = *costs;
    pairwise = made;
  }
};

struct WithLabelCosts {
  static constexpr About about{"label_costs",
                               "Makes each edge charge weight * costs[a, b] for the labels a at "
                               "its origin and b at its target."};
  In<Pairwise> pairwise{"pairwise", "The edges and their weights."};
  In<Array> costs{"costs", "(L, L), or a table for each edge. Absent, it is Potts.", optional};
  Out<Pairwise> charged{"pairwise", "The same edges with those costs."};

  void run(Context& /*context*/) {
    Pairwise made = *pairwise;
    made.costs = costs.as_optional();
    charged = made;
  }
};

struct Truncated {
  static constexpr About about{
      "truncated", "Makes each edge charge weight * min(|a - b|^power, cap) for ordered labels."};
  In<Pairwise> pairwise{"pairwise", "The edges and their weights."};
  In<Field> like{"like", "The unary term, which says how many labels there are."};
  In<int> power{"power", "1 is linear and 2 quadratic.", 1, Range{1, 2}};
  In<double> cap{"cap", "The most that an edge of weight 1 charges. Absent, there is no limit.",
                 optional, Range{0}};
  Out<Pairwise> charged{"pairwise", "The same edges with those costs."};

  void run(Context& /*context*/) {
    Pairwise made = *pairwise;
    made.costs = truncated_costs(like->channels(), *power, cap ? *cap : HUGE_VAL);
    charged = made;
  }
};

struct PoolEnergy {
  static constexpr About about{
      "pool",
      "Makes an energy with one node for each region. A labelling of the nodes costs exactly what "
      "it would if each pixel took the label of its region."};
  In<Unary> unary{"unary", "The cost of each label at every pixel."};
  In<Pairwise> pairwise{"pairwise", "What neighbours pay for their labels.", optional};
  In<Labels> regions{"regions", "Superpixels, say. Each number, 0 too, is one node, in order."};
  Out<Unary> pooled_unary{"unary", "The cost of each label for every region.", new_grid};
  Out<Pairwise> pooled_pairwise{"pairwise", "The edges between the regions.", new_grid};

  void run(Context& context) {
    const Pooled pooled = pool(Energy(*unary, pairwise.get(), context), *regions, context);
    pooled_unary = pooled.unary;
    pooled_pairwise = pooled.pairwise;
  }
};

struct Unpool {
  static constexpr About about{"unpool", "Gives each pixel the label of its region."};
  In<Labels> regions{"regions", "Those that were pooled."};
  In<Labels> labels{"labels", "One for each region, in the order of their numbers.", new_grid};
  Out<Labels> spread{"labels", "One for each pixel."};

  void run(Context& context) { spread = unpool(*labels, *regions, context); }
};

using TermNodes = Nodes<FromClassifier, FromPrior, Constrain, PlainPotts, PairwiseFromArrays,
                        WithLabelCosts, Truncated, PoolEnergy, Unpool>;

}  // namespace kerf::energy
