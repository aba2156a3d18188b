#include <kerf/node.h>

#include "nodes/energy/connectivity_port.h"
#include "nodes/energy/contrast.h"
#include "nodes/energy/cue_nodes.h"
#include "nodes/energy/likelihood.h"
#include "nodes/energy/mark_nodes.h"
#include "nodes/energy/probability.h"
#include "nodes/energy/sum.h"
#include "nodes/energy/term_nodes.h"
#include "nodes/mixture/gaussians/saved_mixture.h"

namespace kerf::energy {
namespace {

constexpr double largest_weight = 1e30;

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

struct ContrastPotts {
  static constexpr About about{
      "contrast_potts",
      "Makes a boundary cheap where the features change. Neighbours with different labels pay "
      "k1 + gamma * exp(-beta * d^2) / distance, where d is the difference of their features and "
      "beta is 1 / (2 * mean d^2). Distance is in units of the grid's smallest spacing."};
  In<Features> features{"features", "Colours, or any other features."};
  In<double> gamma{"gamma", "What a boundary costs between equal neighbours.",
                   ContrastOptions{}.gamma, Range{0, largest_weight}};
  In<double> k1{"k1", "What a boundary costs besides, whatever the contrast.", ContrastOptions{}.k1,
                Range{0, largest_weight}};
  In<int> connectivity = connectivity_port(8);
  Out<Pairwise> pairwise{"pairwise", "The weight of every edge."};

  void run(Context& context) {
    const bool diagonals = has_diagonals(*connectivity);
    pairwise = contrast_potts(*features, {*gamma, *k1, diagonals}, context);
  }
};

struct Evaluate {
  static constexpr About about{"evaluate", "Computes the energy of a labelling."};
  In<Unary> unary{"unary", "The cost of each label at every pixel."};
  In<Pairwise> pairwise{"pairwise", "What neighbours pay for their labels.", optional};
  In<Labels> labels{"labels", "The labelling, or a mask."};
  Out<double> energy{"energy",
                     "The sum of all that it pays; infinite if it has a forbidden label."};

  void run(Context& context) { energy = evaluate(*unary, pairwise.get(), *labels, context); }
};

struct Add {
  static constexpr About about{"add",
                               "Adds one unary term to another, with a weight. A label that either "
                               "forbids stays forbidden, whatever the weight."};
  In<Unary> a{"a", "The first term."};
  In<Unary> b{"b", "The second term, with the same size and labels."};
  In<double> weight{"weight", "The factor of the second term.", 1,
                    Range{-largest_weight, largest_weight}};
  Out<Unary> unary{"unary", "The sum a + weight * b."};

  void run(Context& context) { unary = add(*a, *b, *weight, context); }
};

}  // namespace
}  // namespace kerf::energy

KERF_PLUGIN("energy", KERF_VERSION, kerf::energy::Likelihood, kerf::energy::Probability,
            kerf::energy::ContrastPotts, kerf::energy::Evaluate, kerf::energy::Add,
            kerf::energy::TermNodes, kerf::energy::MarkNodes, kerf::energy::CueNodes)
