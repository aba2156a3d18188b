// Gaussian mixtures: one for each label, one for all the samples, and what a mixture says of them.
#pragma once

#include "nodes/clustering/enlarging.h"
#include "nodes/mixture/em_ports.h"
#include "nodes/mixture/gaussians/classify.h"
#include "nodes/mixture/gaussians/fit.h"
#include "nodes/mixture/gaussians/gmm.h"

namespace kerf::mixture {

struct Gaussians {
  static constexpr About about{
      "gaussians",
      "Fits a Gaussian mixture to the samples of each label. It gives every sample to the "
      "likeliest component of its label's start, then fits the components anew. Without a start it "
      "makes one by k-means on an evenly spread selection of the samples, 512 for each component."};
  In<Features> samples{"samples", "The pixels or table rows to learn from."};
  In<clustering::Labelling> labels{
      "labels", "Which model each sample belongs to. A negative label leaves it out."};
  In<int> components{"components", "The most Gaussians in a model that has no start.",
                     FitOptions{}.components, Range{1, most_components}};
  In<std::vector<SavedMixture>> start{"start", "Models to improve on, such as the last round's.",
                                      optional};
  In<Index> seed{"seed", "Picks the random start of k-means.", 0, Range{0}};
  Out<std::vector<SavedMixture>> models{"models",
                                        "One for each label, and two for a mask. A label without "
                                        "samples keeps its start, or has no components."};

  void run(Context& context) {
    std::vector<SavedMixture> saved;
    for (Mixture& fitted :
         fit_gaussians(*samples, *labels, start ? mixtures_in(*start) : std::vector<Mixture>{},
                       {*components, static_cast<std::uint64_t>(*seed)}, context)) {
      saved.push_back({std::move(fitted)});
    }
    models = saved;
  }
};

struct FitGmm {
  static constexpr About about{
      "gmm",
      "Fits a Gaussian mixture by EM. It starts from the best of a few short runs on some of the "
      "samples, and then runs on all. There are fewer components when there are fewer distinct "
      "samples."};
  In<Features> samples{"samples", "The pixels or table rows to learn from."};
  In<int> components{"components",
                     "How many Gaussians. 0 chooses by the Bayesian information criterion.",
                     GmmOptions{}.components, Range{0, most_components}};
  In<int> max_components{"max_components", "The most that components = 0 tries.", 12,
                         Range{1, most_components}};
  In<std::string> covariance{"covariance", "Any ellipsoid, one along the axes, or a ball.", "full",
                             OneOf{"full|diagonal|spherical"}};
  In<bool> hard{"hard", "Give each sample wholly to its likeliest component.", false};
  EmPorts em{GmmOptions{}.em};
  In<double> regularizer{"regularizer",
                         "The least variance of a component, as a fraction of that of all the "
                         "samples. With seeds it is at least 0.001.",
                         GmmOptions{}.regularizer, Range{1e-10, 1}};
  In<int> restarts{"restarts", "How many starts to try.", GmmOptions{}.restarts, Range{1, 1000}};
  In<Index> seed{"seed", "Picks the random starts.", 0, Range{0}};
  In<Seeds> seeds{"seeds",
                  "Marked pixels. Each number that occurs is then a component of equal weight, in "
                  "ascending order, which is fitted to its marks alone.",
                  optional};
  In<Mask> mask{"mask", "Only the samples where it is set take part.", optional};
  Out<SavedMixture> model{"model", "From dark to light. Grey and RGB are in the file's units."};
  Out<Array> history{"history",
                     "The log-likelihood of a sample's features in nats, at the start and after "
                     "each round; if hard, under its own component alone. Empty with seeds."};
  Out<Array> bic{"bic", "The criterion for each number of components tried. Lower is better."};

  void run(Context& context) {
    const GmmOptions options{*components > 0 ? *components : *max_components,
                             *components == 0,
                             *covariance == "full"       ? Covariance::full
                             : *covariance == "diagonal" ? Covariance::diagonal
                                                         : Covariance::spherical,
                             *hard,
                             *regularizer,
                             *restarts,
                             *em,
                             static_cast<std::uint64_t>(*seed)};
    const Gmm found = seeds ? Gmm{} : fit_gmm(*samples, mask.get(), options, context);
    model = seeds ? fit_to_seeds(*samples, *seeds, mask.get(), options, context)
                  : SavedMixture{found.mixture};
    history = Array::of(found.history);
    bic = Array::of(found.bic);
  }
};

struct Classify {
  static constexpr About about{"classify",
                               "Gives each sample the likeliest component of a Gaussian mixture."};
  In<Features> samples{"samples", "Features that were made by the model's recipe."};
  In<SavedMixture> model{"model", "What mixture.gmm learned."};
  In<Seeds> seeds{"seeds", "A marked pixel goes to the component of its seed.", optional};
  In<Mask> mask{"mask", "Only the samples where it is set are classified.", optional};
  In<Field> like = clustering::like_port();
  Out<Labels> labels{"labels", "From 0, and one past the last component outside the mask."};
  Out<Image> probability{"probability",
                         "A channel for each component. Outside the mask all are 0."};
  Out<double> log_likelihood{"log_likelihood", "That of a sample's features: the mean, in nats."};

  void run(Context& context) {
    std::optional<Labels> marks;
    if (seeds) marks = marked_components(model->means(), *samples, *seeds, mask.get(), context);
    const ClassifyOptions options{mask.get(), marks ? &*marks : nullptr, probability.wanted(),
                                  log_likelihood.wanted()};
    const bool enlarges = like && !seeds && !mask && !like->grid().same_shape(samples->grid());
    const Classified found =
        enlarges ? classify_enlarged(*samples, like->grid(), model->mixture, options, context)
                 : classify(*samples, model->mixture, options, context);
    labels = found.labels;
    if (found.probability) probability = Image(*found.probability, false, Levels{0, 1});
    log_likelihood = found.log_likelihood;
  }
};

using GaussianNodes = Nodes<Gaussians, FitGmm, Classify>;

}  // namespace kerf::mixture
