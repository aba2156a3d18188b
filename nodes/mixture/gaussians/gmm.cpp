#include "nodes/mixture/gaussians/gmm.h"

#include "nodes/clustering/kmeans/kmeans.h"
#include "nodes/clustering/labelling.h"
#include "nodes/mixture/gaussians/gaussian_em.h"

namespace kerf::mixture {
namespace {

using clustering::Weighted;

constexpr Index trial_samples_per_component = 512;
constexpr int trial_kmeans_iterations = 10;
constexpr EmOptions trial_em{10, 1e-3};
constexpr double trial_regularizer = 1e-5;
// A few strokes do not show all that their class can look like.
constexpr double seeds_regularizer = 1e-3;
constexpr int bic_patience = 3;  // How many more components are tried beyond the best so far.

void append(Mixture& mixture, const Mixture& from, Index k, double weight) {
  const Index n = from.channels;
  const auto mean = from.means.begin() + k * n;
  const auto covariance = from.covariances.begin() + k * n * n;
  mixture.weights.push_back(weight);
  mixture.means.insert(mixture.means.end(), mean, mean + n);
  mixture.covariances.insert(mixture.covariances.end(), covariance, covariance + n * n);
}

Mixture dark_to_light(const Mixture& mixture, const Value& recipe) {
  clustering::Model means{mixture.channels, {mixture.means.begin(), mixture.means.end()}, recipe};
  const std::vector<std::int32_t> places = clustering::sort_centers(means);
  Mixture sorted{.channels = mixture.channels, .recipe = recipe};
  for (int place = 0; place < mixture.components(); ++place) {
    const Index k = std::find(places.begin(), places.end(), place) - places.begin();
    append(sorted, mixture, k, mixture.weights[k]);
  }
  return sorted;
}

class Fitter {
 public:
  Fitter(const Features& samples, const GmmOptions& options, Context& context)
      : samples_(samples),
        all_(clustering::merge_repeats(samples, context)),
        spread_(all_, context),
        options_(options) {
    if (options.by_bic)
      spread_.allow_for_steps(clustering::masked_samples(samples, nullptr, context, 4096));
  }

  Gmm fit(int components, Context& context) const {
    GaussianEm model(all_, start(components, context), spread_, options_.regularizer,
                     options_.covariance, options_.hard);
    const History history = run_em(model, options_.em, context);
    return {model.mixture(), history, {bic(model.mixture(), history.back())}};
  }

 private:
  Mixture start(int components, Context& context) const {
    const Index limit = trial_samples_per_component * components * (1 + samples_.channels() / 16);
    const Weighted some(clustering::masked_samples(samples_, nullptr, context, limit));
    Mixture best = best_trial(some, components, context);
    if (some.grid().size() == samples_.grid().size()) return best;
    // Rare values may all have been missed.
    if (best.components() < components) return best_trial(all_, components, context);
    widen_small(best, static_cast<double>(limit));
    return best;
  }

  Mixture best_trial(const Weighted& samples, int components, Context& context) const {
    const auto trial = [&](int i) {
      const clustering::KMeansOptions kmeans{.k = components,
                                             .max_iterations = trial_kmeans_iterations,
                                             .seed = options_.seed * options_.restarts + i};
      return GaussianEm(samples, clustering::learn_centers(samples, kmeans, context).centers,
                        spread_, std::max(options_.regularizer, trial_regularizer),
                        options_.covariance, options_.hard, context);
    };
    const int trials = components > 1 ? options_.restarts : 1;
    return best_of_starts(trials, trial, trial_em, context).model.mixture();
  }

  // A component that was fitted to a handful of samples would be too thin to win their like.
  void widen_small(Mixture& mixture, double count) const {
    const Index n = mixture.channels;
    for (Index k = 0; k < mixture.components(); ++k) {
      const double scarcity = n / std::max<double>(mixture.weights[k] * count, n);
      const std::vector<double> more =
          spread_.floors(scarcity * scarcity / 10, options_.covariance);
      for (Index c = 0; c < n; ++c) mixture.covariances[(k * n + c) * n + c] += more[c];
    }
  }

  double bic(const Mixture& mixture, double log_likelihood) const {
    const double n = mixture.channels;
    const double shape = options_.covariance == Covariance::full       ? n * (n + 1) / 2
                         : options_.covariance == Covariance::diagonal ? n
                                                                       : 1;
    const double parameters = mixture.components() * (1 + n + shape) - 1;
    return parameters * std::log(spread_.count()) - 2 * spread_.count() * log_likelihood;
  }

  const Features& samples_;
  Weighted all_;
  Spread spread_;
  GmmOptions options_;
};

}  // namespace

Gmm fit_gmm(const Features& samples, const Mask* mask, const GmmOptions& options,
            Context& context) {
  const Features inside = clustering::masked_samples(samples, mask, context);
  if (inside.grid().size() == 0)
    return {{.channels = samples.channels(), .recipe = samples.recipe}};
  const Fitter fitter(inside, options, context);
  Gmm best = fitter.fit(options.by_bic ? 1 : options.components, context);
  std::vector<double> scores = best.bic;
  for (int k = 2; options.by_bic && k <= options.components; ++k) {
    if (k > best.mixture.components() + bic_patience) break;
    Gmm other = fitter.fit(k, context);
    scores.push_back(other.bic[0]);
    if (other.bic[0] < best.bic[0]) best = std::move(other);
  }
  return {dark_to_light(best.mixture, samples.recipe), best.history, scores};
}

SavedMixture fit_to_seeds(const Features& samples, const Seeds& seeds, const Mask* mask,
                          const GmmOptions& options, Context& context) {
  const clustering::Model means = clustering::model_from_seeds(samples, seeds, mask, context);
  if (means.size() > most_components) {
    throw Error("'seeds' holds ", means.size(), " different numbers, but the most is ",
                most_components, ". Give all the marks of a class one number.");
  }
  const clustering::Labelling marks(marked_components(means, samples, seeds, mask, context));
  const Spread spread(Weighted(clustering::masked_samples(samples, mask, context)), context);
  const Index n = samples.channels();
  SavedMixture fitted{{.channels = samples.channels(), .recipe = samples.recipe}, means.seeds};
  for (int k = 0; k < means.size(); ++k) {
    const Weighted own(clustering::gather(samples, marks, k, samples.grid().size(), context));
    const auto mean = means.centers.begin() + k * n;
    const GaussianEm one(own, {mean, mean + n}, spread,
                         std::max(options.regularizer, seeds_regularizer), options.covariance, true,
                         context);
    append(fitted.mixture, one.mixture(), 0, 1.0 / means.size());
  }
  return fitted;
}

}  // namespace kerf::mixture
