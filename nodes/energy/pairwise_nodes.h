// Nodes that make pairwise terms.
#pragma once

#include <kerf/node.h>

#include <cmath>

#include "nodes/energy/contrast.h"
#include "nodes/energy/lattice.h"

namespace kerf::energy {

inline In<int> connectivity_port(int fallback) {
  return {"connectivity",
          "4 or 6 for neighbours along the axes, 8 or 26 for the diagonal ones too.", fallback,
          OneOf{"4|8|6|26"}};
}

inline bool has_diagonals(int connectivity) { return connectivity == 8 || connectivity == 26; }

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

template <int Gamma>
struct ContrastPorts {
  ContrastOptions options() const { return {*gamma, *k1, has_diagonals(*connectivity)}; }

  In<Features> features{"features", "Colours, or any other features."};
  In<double> gamma{"gamma", "What a boundary costs between equal neighbours.", Gamma,
                   Range{0, 1e30}};
  In<double> k1{"k1", "What a boundary costs besides, whatever the contrast.", ContrastOptions{}.k1,
                Range{0, 1e30}};
  In<int> connectivity = connectivity_port(8);
  Out<Pairwise> pairwise{"pairwise", "The weight of every edge."};
};

struct ContrastPotts : ContrastPorts<50> {
  static constexpr About about{
      "contrast_potts",
      "Makes a boundary cheap where the features change. Neighbours with different labels pay "
      "k1 + gamma * exp(-beta * d^2) / distance, where d is the difference of their features and "
      "beta is 1 / (2 * mean d^2). Distance is in units of the grid's smallest spacing."};

  void run(Context& context) { pairwise = contrast_potts(*features, options(), context); }
};

struct RelativePotts : ContrastPorts<1> {
  static constexpr About about{
      "relative_potts",
      "Makes a boundary cheap where the features change more than they do nearby. It is "
      "energy.contrast_potts with each difference divided by the mean one around it, so an edge "
      "within a texture counts for less than a faint one between plain areas."};
  In<double> sigma{"sigma", "What is nearby, in pixels.", RelativeContrastOptions{}.sigma,
                   Range{0, 1e6}};
  In<double> sharpness{"sharpness", "A factor on beta: higher makes faint edges count.",
                       RelativeContrastOptions{}.sharpness, Range{0, 1e6}};

  void run(Context& context) {
    pairwise = relative_potts(*features, {options(), *sigma, *sharpness}, context);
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

using PairwiseNodes =
    Nodes<PlainPotts, ContrastPotts, RelativePotts, PairwiseFromArrays, WithLabelCosts, Truncated>;

}  // namespace kerf::energy
